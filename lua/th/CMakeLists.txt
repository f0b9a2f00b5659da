install(PROGRAMS th DESTINATION bin)
install(FILES torch-activate DESTINATION bin)
install(DIRECTORY trepl DESTINATION ${REKINDLE_LUA_DIR})
