rekindle_sources(sources .)
add_library(torch MODULE ${sources})
target_link_libraries(torch PRIVATE TH luaT)
target_compile_options(torch PRIVATE -fno-plt)  # a small call is mostly calls into Lua
rekindle_install_library(torch ${REKINDLE_LUA_C_DIR})
