# CUDA is on when there is a toolkit. The CPU libraries never depend on it.
if(NOT DEFINED REKINDLE_CUDA OR REKINDLE_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()
option(REKINDLE_CUDA "Build THC, THCUNN and their Lua packages" ${CUDAToolkit_FOUND})
if(NOT REKINDLE_CUDA)
  return()
endif()

find_package(CUDAToolkit 12 REQUIRED)
set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "The CUDA compiler")
# The oldest that CUDA 13 knows. Newer cards compile its PTX when they first load it.
if(NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "The CUDA architectures to compile for")
endif()
set(CMAKE_CUDA_RUNTIME_LIBRARY None) # libraries name the shared runtime themselves, so that all see the same one
# nvcc stops at C++20 and GCC 15, so the .cu files and the headers that they include do too. CUDAHOSTCXX overrides this.
find_program(CMAKE_CUDA_HOST_COMPILER NAMES g++-12 g++-13 g++-14 g++-15)
enable_language(CUDA)
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "") # or the linker would find that compiler's older libstdc++
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr;-Xcompiler=-fwrapv>")
add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:--diag-suppress=1675>) # shared functors hold pragmas for GCC

# Defines and installs a shared library from the .cpp and .cu files in FOLDERS. It may use the CPU's
# LIBRARIES, and the CUDA_LIBRARIES that this function has defined before.
#
# The .cpp files become the object library <target>_host, which takes any further settings. The tests link
# those same objects, and the .cu files compiled as C++, into <target>_standin.
function(rekindle_cuda_library target destination)
  cmake_parse_arguments(library "" "" "FOLDERS;LIBRARIES;CUDA_LIBRARIES" ${ARGN})
  rekindle_sources(sources ${library_FOLDERS})
  list(TRANSFORM library_FOLDERS APPEND "/*.cu" OUTPUT_VARIABLE patterns)
  file(GLOB kernels CONFIGURE_DEPENDS ${patterns})
  list(TRANSFORM library_CUDA_LIBRARIES APPEND _host OUTPUT_VARIABLE hosts)

  add_library(${target}_host OBJECT ${sources})
  target_include_directories(${target}_host SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(${target}_host PUBLIC ${hosts} ${library_LIBRARIES})

  add_library(${target} SHARED ${kernels})
  target_link_libraries(${target}
    PUBLIC ${target}_host ${library_CUDA_LIBRARIES} CUDA::cudart
    PRIVATE CUDA::cublas CUDA::cusolver CUDA::cusparse)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  rekindle_install_library(${target} ${destination} COMPONENT cuda)
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
  # Apart from the CPU's libraries, so that no search path for those hides the stand-in's twin of this one.
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/cuda/${destination})

  set_target_properties(${target} PROPERTIES
    REKINDLE_KERNELS "${kernels}" REKINDLE_DESTINATION ${destination} REKINDLE_USES "${library_CUDA_LIBRARIES}")
  set_property(GLOBAL APPEND PROPERTY REKINDLE_CUDA_LIBRARIES ${target})
endfunction()
