# The imported targets TH and luaT.
get_filename_component(_torch_lib "${CMAKE_CURRENT_LIST_DIR}/../../../lib" ABSOLUTE)
foreach(_torch_library TH luaT)
  if(NOT TARGET ${_torch_library})
    add_library(${_torch_library} SHARED IMPORTED)
    set_target_properties(${_torch_library} PROPERTIES
      IMPORTED_LOCATION "${_torch_lib}/lib${_torch_library}.so.0"
      IMPORTED_SONAME lib${_torch_library}.so.0)
  endif()
endforeach()

# Rocks call the math and TH functions without naming the libraries that hold them.
set_target_properties(TH PROPERTIES INTERFACE_LINK_LIBRARIES m)
set_target_properties(luaT PROPERTIES INTERFACE_LINK_LIBRARIES TH)
