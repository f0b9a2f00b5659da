cmake_minimum_required(VERSION 4.4)
project(Rekindle VERSION 0.1.0 LANGUAGES C CXX)

option(REKINDLE_TESTS "Define the test targets, which are built only on request" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)
include(cmake/Kernels.cmake)
include(cmake/Sanitize.cmake)
include(cmake/Cuda.cmake)

add_subdirectory(TH)
add_subdirectory(THNN)
if(REKINDLE_CUDA)
  add_subdirectory(THC)
  add_subdirectory(THCUNN)
endif()
add_subdirectory(lua)
add_subdirectory(rocks)
add_subdirectory(packaging)

install(FILES LICENSE DESTINATION share/doc/rekindle)

if(REKINDLE_TESTS)
  enable_testing()
  add_subdirectory(test EXCLUDE_FROM_ALL)
endif()
