rekindle_sources(sources .)
add_library(torch MODULE ${sources})
target_link_libraries(torch PRIVATE TH luaT)
rekindle_install_library(torch ${REKINDLE_LUA_C_DIR})
