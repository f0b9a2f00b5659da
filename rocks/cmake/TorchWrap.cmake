# Has the cwrap script <name>.lua write <name>.c into the build folder, where sources may list or include it.
# CWRAP_CUSTOM_LUA names another interpreter.
function(add_torch_wrap target script)
  get_filename_component(script "${script}" ABSOLUTE)
  get_filename_component(name "${script}" NAME_WE)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
  set(lua "${Torch_LUA_EXECUTABLE}")
  if(CWRAP_CUSTOM_LUA)
    set(lua ${CWRAP_CUSTOM_LUA})
  endif()

  add_custom_command(OUTPUT "${generated}" DEPENDS "${script}" VERBATIM
    COMMAND ${lua} "${script}" "${generated}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  add_custom_target(${target} DEPENDS "${generated}")
  include_directories("${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
