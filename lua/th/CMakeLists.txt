add_library(trepl MODULE editor.cpp)
target_include_directories(trepl SYSTEM PRIVATE ${LuaJIT_INCLUDE_DIRS})
target_link_libraries(trepl PRIVATE PkgConfig::Libedit)
rekindle_install_library(trepl ${REKINDLE_LUA_C_DIR})

install(PROGRAMS th DESTINATION bin)
install(FILES torch-activate DESTINATION bin)
install(DIRECTORY trepl DESTINATION ${REKINDLE_LUA_DIR})
