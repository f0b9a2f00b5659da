file(READ classes.lua classes_lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS classes.lua)
configure_file(classes_source.hpp.in classes_source.hpp @ONLY)

# The interpreter that loads the library supplies the lua_ functions.
rekindle_sources(sources .)
add_library(luaT SHARED ${sources})
target_include_directories(luaT PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(luaT SYSTEM PUBLIC ${LuaJIT_INCLUDE_DIRS})
target_compile_options(luaT PRIVATE -fno-plt)
set_target_properties(luaT PROPERTIES SOVERSION 0)
rekindle_install_library(luaT lib)
install(FILES luaT.h DESTINATION include)
