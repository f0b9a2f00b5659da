add_library(paths MODULE system.cpp)
target_include_directories(paths SYSTEM PRIVATE ${LuaJIT_INCLUDE_DIRS})
rekindle_install_library(paths ${REKINDLE_LUA_C_DIR})
