# Torch7's layout under the prefix.
set(REKINDLE_LUA_DIR share/lua/5.1)
set(REKINDLE_LUA_C_DIR lib/lua/5.1)

# Sets `variable` to the C++ sources in the given folders.
function(rekindle_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Installs a shared library into `destination`, exporting only what cmake/exports.map lists.
# It finds its siblings relative to itself, so that the installed tree can be moved. Further
# arguments go to install().
function(rekindle_install_library target destination)
  set(map ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  file(RELATIVE_PATH to_lib /${destination} /lib)
  target_link_options(${target} PRIVATE LINKER:--version-script=${map} LINKER:-Bsymbolic-functions)
  # Closing a Lua state must not unload code that OpenMP's threads are still running.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete)
  # GCC 16's libstdc++ is newer than that of most systems, and of programs such as Python that may have loaded theirs.
  # The archive's debugging information would be most of a release. The sanitizers bring the shared library.
  if(NOT REKINDLE_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ $<$<CONFIG:Release>:LINKER:--strip-debug>)
  endif()
  set_target_properties(${target} PROPERTIES
    LINK_DEPENDS ${map}
    INSTALL_RPATH "$ORIGIN/${to_lib}"
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination})
  install(TARGETS ${target} LIBRARY DESTINATION ${destination} ${ARGN})
  if(NOT ARGN)
    set_property(GLOBAL APPEND PROPERTY REKINDLE_CPU_LIBRARIES ${target})
  endif()
endfunction()
