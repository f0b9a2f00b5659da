# The binary interface: luaT, the installed headers, the exported symbols and the installed tree as a whole.
add_executable(test_luat luat/luat_test.cpp)
target_link_libraries(test_luat PRIVATE catch_main luaT PkgConfig::LuaJIT)
target_compile_definitions(test_luat PRIVATE REKINDLE_LUAT_TESTS="${CMAKE_CURRENT_SOURCE_DIR}/luat")
add_dependencies(tests test_luat)
add_test(NAME luat COMMAND test_luat)

list(TRANSFORM LuaJIT_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE luajit_includes)
set(check_headers ${CMAKE_CURRENT_SOURCE_DIR}/headers/check ${CMAKE_INSTALL_PREFIX})
add_test(NAME headers.c COMMAND ${check_headers} ${CMAKE_C_COMPILER} -x c -std=c99 ${luajit_includes})
add_test(NAME headers.c++ COMMAND ${check_headers} ${CMAKE_CXX_COMPILER} -x c++ -std=c++11 ${luajit_includes})

file(GLOB symbol_lists CONFIGURE_DEPENDS abi/*.txt)
if(NOT REKINDLE_CUDA)
  list(FILTER symbol_lists EXCLUDE REGEX "/libTHC[^/]*$")
endif()
foreach(list IN LISTS symbol_lists)
  get_filename_component(library ${list} NAME_WE)
  add_test(NAME abi.${library}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/abi/check_exports ${CMAKE_INSTALL_PREFIX} ${library} ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

add_test(NAME relocation
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check_relocation ${CMAKE_INSTALL_PREFIX} ${PROJECT_SOURCE_DIR})
add_test(NAME rock COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rock/check ${CMAKE_INSTALL_PREFIX})

foreach(language c cpp python rust)
  add_test(NAME example.${language}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run_example ${CMAKE_INSTALL_PREFIX} ${language})
  set_tests_properties(example.${language} PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
add_test(NAME dlpack.numpy COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/install/dlpack_test.py)
set_tests_properties(dlpack.numpy PROPERTIES
  ENVIRONMENT "LD_LIBRARY_PATH=${CMAKE_INSTALL_PREFIX}/lib;PYTHONPATH=${PROJECT_SOURCE_DIR}/examples/python")
add_test(NAME packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check_packages ${PROJECT_BINARY_DIR})
add_test(NAME fuzz.t7 COMMAND ${installed_th} ${PROJECT_SOURCE_DIR}/scripts/fuzz_t7.lua -files 3000)
add_test(NAME prompt COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/install/prompt_test.py ${installed_th})
