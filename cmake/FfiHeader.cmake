# Installs `file`, a Lua module whose value is the declarations in the given C headers, without
# comments or preprocessor lines, for the FFI to parse.
function(rekindle_install_ffi_header file)
  set(declarations "")
  foreach(header IN LISTS ARGN)
    file(READ ${header} text)
    string(APPEND declarations "\n${text}")
  endforeach()
  string(REGEX REPLACE "/\\*([^*]|\\*+[^*/])*\\*+/" "" declarations "${declarations}")
  string(REGEX REPLACE "(//|\n#)[^\n]*" "" declarations "${declarations}")
  string(REGEX REPLACE "[ \n]+" " " declarations "${declarations}")
  string(REPLACE ";" ";\n" declarations "${declarations}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${file} "return [[\n${declarations}]]\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

  get_filename_component(folder ${file} DIRECTORY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${REKINDLE_LUA_DIR}/${folder})
endfunction()
