# Makes the prefix a LuaRocks tree in Torch7's layout, on the system's LuaJIT and LuaRocks.
set(system_luajit ${LuaJIT_PREFIX}/bin/luajit)
find_program(REKINDLE_LUAROCKS luarocks HINTS ${LuaJIT_PREFIX}/bin NO_CMAKE_ENVIRONMENT_PATH REQUIRED)

foreach(program luajit luarocks)
  set(existing ${CMAKE_INSTALL_PREFIX}/bin/${program})
  if(EXISTS ${existing})
    file(STRINGS ${existing} ours REGEX "Rekindle tree" LIMIT_COUNT 1)
    if(NOT ours)
      message(FATAL_ERROR "Installing would replace ${existing}. Choose another prefix, or use rocks/make.")
    endif()
  endif()
endforeach()

# Each rockspec becomes a record of an installed rock. CMake owns the files, so the records list none.
file(GLOB rockspecs CONFIGURE_DEPENDS *.rockspec)
if(NOT REKINDLE_CUDA)
  list(FILTER rockspecs EXCLUDE REGEX "/cu[^/]*$")
endif()
file(CONFIGURE OUTPUT rock_manifest CONTENT "rock_manifest = {}\n")
set(our_rocks "penlight luafilesystem") # from the system's packages
set(provided "penlight = 'scm-1', luafilesystem = 'scm-1'")
foreach(rockspec IN LISTS rockspecs)
  string(REGEX MATCH "([^/]+)-(scm-[0-9]+)\\.rockspec$" matched ${rockspec})
  string(APPEND our_rocks " ${CMAKE_MATCH_1}")
  string(APPEND provided ", ${CMAKE_MATCH_1} = '${CMAKE_MATCH_2}'")
  install(FILES ${rockspec} ${CMAKE_CURRENT_BINARY_DIR}/rock_manifest
    DESTINATION lib/luarocks/rocks-5.1/${CMAKE_MATCH_1}/${CMAKE_MATCH_2})
endforeach()

string(JOIN " " rock_c_flags ${rock_c_standard} ${rock_leniency})
foreach(file luajit luarocks config-5.1.lua)
  configure_file(tree/${file}.in ${file} @ONLY)
endforeach()
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/luajit ${CMAKE_CURRENT_BINARY_DIR}/luarocks DESTINATION bin)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/config-5.1.lua DESTINATION etc/luarocks)
install(DIRECTORY ${LuaJIT_INCLUDE_DIRS}/ DESTINATION include FILES_MATCHING REGEX "/l(ua|auxlib)[^/]*$")

# The index also lists the rocks that the user has added since the last installation.
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET COMMAND \"${REKINDLE_LUAROCKS}-admin\"
  --lua-version=5.1 \"--tree=\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" make-manifest --local-tree)")
