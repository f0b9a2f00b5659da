find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_LESS 3)
  add_library(catch_main OBJECT support/catch_main.cpp)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
else()
  add_library(catch_main ALIAS Catch2::Catch2WithMain)
endif()

add_library(test_support OBJECT support/arrays.cpp support/host_isa.cpp)
target_link_libraries(test_support PUBLIC TH)

# Tests spend their time in the libraries, and compile much faster unoptimised.
add_compile_options(-O0)
add_custom_target(tests)
set(installed_th ${CMAKE_INSTALL_PREFIX}/bin/th)

# A Catch2 program, test_<folder>, from every source in the folder. With EVERY_ISA it runs once on
# each instruction set, and skips those that the host lacks.
function(rekindle_catch_suite folder)
  cmake_parse_arguments(suite EVERY_ISA "" LIBRARIES ${ARGN})
  rekindle_sources(sources ${folder})
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE catch_main test_support ${suite_LIBRARIES})
  add_dependencies(tests test_${folder})
  if(NOT suite_EVERY_ISA)
    add_test(NAME ${folder} COMMAND test_${folder})
    return()
  endif()
  foreach(isa IN LISTS REKINDLE_VECTOR_ISAS)
    string(TOUPPER ${isa} isa)
    add_test(NAME ${folder}.${isa} COMMAND test_${folder})
    set_tests_properties(${folder}.${isa} PROPERTIES ENVIRONMENT TH_SIMD=${isa} SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# Each lua/<name>_test.lua runs on the installed tree, from the project's root; status 77 skips.
file(GLOB lua_tests CONFIGURE_DEPENDS lua/*_test.lua)
foreach(script IN LISTS lua_tests)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME lua.${name} COMMAND ${installed_th} ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(lua.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

rekindle_catch_suite(engines EVERY_ISA)
rekindle_add_kernels(test_engines test_kernels "${REKINDLE_ENGINE_ISAS}" engines/kernels/instances.cpp)
rekindle_catch_suite(runtime)
rekindle_catch_suite(tensor EVERY_ISA)
rekindle_catch_suite(numeric EVERY_ISA)
rekindle_catch_suite(layers EVERY_ISA LIBRARIES THNN)

include(interface.cmake)
