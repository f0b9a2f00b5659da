add_subdirectory(luaT)
add_subdirectory(paths)

install(DIRECTORY packages/ DESTINATION ${REKINDLE_LUA_DIR} FILES_MATCHING PATTERN "*.lua")
