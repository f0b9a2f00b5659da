add_subdirectory(luaT)
add_subdirectory(binding)
add_subdirectory(libtorch)
add_subdirectory(paths)
add_subdirectory(th)

install(DIRECTORY packages/ DESTINATION ${REKINDLE_LUA_DIR} FILES_MATCHING PATTERN "*.lua")

include(${PROJECT_SOURCE_DIR}/cmake/FfiHeader.cmake)
file(GLOB thnn_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/THNN/include/generic/*.h)
rekindle_install_ffi_header(nn/THNN_h.lua ${thnn_headers})
rekindle_install_ffi_header(rekindle/convolutions_h.lua ${PROJECT_SOURCE_DIR}/THNN/include/generic/THNNConvolutions.h)

if(REKINDLE_CUDA)
  add_subdirectory(libcutorch)
  file(GLOB thcunn_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/THCUNN/include/generic/*.h)
  rekindle_install_ffi_header(cunn/THCUNN_generic_h.lua ${thcunn_headers})
endif()

# Last, since it works on what has been installed.
set(luajit $<IF:$<BOOL:${REKINDLE_TREE_LUA}>,${REKINDLE_TREE_LUA},${LuaJIT_PREFIX}/bin/luajit>)
install(CODE "
  list(TRANSFORM CMAKE_INSTALL_MANIFEST_FILES PREPEND \"\$ENV{DESTDIR}\" OUTPUT_VARIABLE installed)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${luajit}\" \"${CMAKE_CURRENT_SOURCE_DIR}/th/precompile.lua\"
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${REKINDLE_LUA_DIR}\" \${installed})")
