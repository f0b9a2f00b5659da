# The tests of the CUDA libraries. None needs a card.
set(standin_tree ${PROJECT_BINARY_DIR}/standin)

# As rekindle_catch_suite, on the stand-in's build of the given CUDA libraries.
function(rekindle_standin_suite folder)
  list(TRANSFORM ARGN APPEND _standin OUTPUT_VARIABLE twins)
  rekindle_catch_suite(${folder} LIBRARIES ${twins})
  set_target_properties(test_${folder} PROPERTIES BUILD_RPATH ${standin_tree}/lib)
endfunction()

# As above, and the same objects linked to the real libraries as card_<folder>, for scripts/gpu-check.
add_custom_target(card_tests)
function(rekindle_cuda_suite folder)
  rekindle_standin_suite(${folder} ${ARGN})
  add_executable(card_${folder} $<TARGET_OBJECTS:test_${folder}>)
  target_link_libraries(card_${folder} PRIVATE catch_main test_support ${ARGN} CUDA::cublas)
  add_dependencies(card_${folder} test_${folder})
  add_dependencies(card_tests card_${folder})
endfunction()

rekindle_cuda_suite(cuda_tensor THC)
target_sources(test_cuda_tensor PRIVATE tensor/support.cpp)
rekindle_cuda_suite(cuda_products THC)
target_sources(test_cuda_products PRIVATE cuda_tensor/twins.cpp tensor/support.cpp)
rekindle_cuda_suite(cuda_runtime THC)
rekindle_standin_suite(cuda_faults THCUNN)

foreach(library THC THCUNN)
  add_test(NAME kernels.${library}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/abi/check_kernels $<TARGET_FILE:${library}> $<TARGET_FILE:${library}_standin>)
endforeach()

# The public device headers hold kernels of their own, which only a card can run. They get none of our options.
add_executable(card_cuda_rock cuda_rock/rock.cu cuda_rock/rock_test.cpp)
target_link_libraries(card_cuda_rock PRIVATE catch_main test_support THC)
set_target_properties(card_cuda_rock PROPERTIES CUDA_STANDARD 11 COMPILE_OPTIONS $<$<COMPILE_LANGUAGE:CXX>:-O0>)
add_dependencies(card_tests card_cuda_rock)

# Each lua/cuda/<name>_test.lua runs on the stand-in's tree, from the project's root.
file(GLOB cuda_lua_tests CONFIGURE_DEPENDS lua/cuda/*_test.lua)
foreach(script IN LISTS cuda_lua_tests)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME standin.${name} COMMAND ${standin_tree}/bin/th ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(standin.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# The layer cases and their checks, as compiled for the CPU's suite, on CUDA. Files named *_test.cpp are the CPU's own.
rekindle_cuda_suite(cuda_layers THCUNN)
foreach(program test_cuda_layers card_cuda_layers)
  target_sources(${program} PRIVATE "$<FILTER:$<TARGET_OBJECTS:test_layers>,EXCLUDE,_test[.]cpp>")
  target_link_libraries(${program} PRIVATE THNN)
endforeach()

file(GLOB layer_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/THCUNN/include/generic/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${layer_headers})
set(layer_names "")
foreach(header IN LISTS layer_headers)
  file(READ ${header} declarations)
  string(REGEX MATCHALL "THNN_[(][A-Za-z0-9_]+[)]" names "${declarations}")
  string(REPLACE THNN_ RK_NAME names "${names}")
  string(JOIN "\n" layer_names "${layer_names}" ${names})
endforeach()
file(CONFIGURE OUTPUT cuda_layers/cuda_layer_names.inc CONTENT "${layer_names}\n")
target_include_directories(test_cuda_layers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/cuda_layers)
