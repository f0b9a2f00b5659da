# The host stand-in for CUDA. The target `standin` makes a whole tree that runs on it, in <build>/standin.
set(tree ${PROJECT_BINARY_DIR}/standin)
add_compile_options(-O1)

rekindle_sources(sources .)
add_library(cuda_standin SHARED ${sources})
target_include_directories(cuda_standin BEFORE PUBLIC include)
target_include_directories(cuda_standin SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(cuda_standin PRIVATE TH PkgConfig::OpenBLAS)
set_target_properties(cuda_standin PROPERTIES CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${tree}/lib)
target_link_options(cuda_standin PRIVATE LINKER:-z,nodelete)

add_custom_target(standin
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${tree} --component Unspecified >/dev/null)
get_property(cpu_libraries GLOBAL PROPERTY REKINDLE_CPU_LIBRARIES)
add_dependencies(standin ${cpu_libraries})
add_dependencies(tests standin)

get_property(cuda_libraries GLOBAL PROPERTY REKINDLE_CUDA_LIBRARIES)
foreach(library IN LISTS cuda_libraries)
  foreach(property REKINDLE_KERNELS REKINDLE_DESTINATION REKINDLE_USES LINK_OPTIONS SOVERSION OUTPUT_NAME)
    get_property(${property} TARGET ${library} PROPERTY ${property})
  endforeach()
  if(NOT OUTPUT_NAME)
    set(OUTPUT_NAME ${library})
  endif()
  list(TRANSFORM REKINDLE_USES APPEND _standin)

  set(twin ${library}_standin)
  add_library(${twin} SHARED ${REKINDLE_KERNELS})
  set_source_files_properties(${REKINDLE_KERNELS} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -Wno-unknown-pragmas)
  target_link_libraries(${twin} PUBLIC cuda_standin ${library}_host ${REKINDLE_USES})
  set_target_properties(${twin} PROPERTIES
    OUTPUT_NAME ${OUTPUT_NAME} LINK_OPTIONS "${LINK_OPTIONS}" BUILD_RPATH ${tree}/lib
    LIBRARY_OUTPUT_DIRECTORY ${tree}/${REKINDLE_DESTINATION})
  if(NOT "${SOVERSION}" STREQUAL "")
    set_target_properties(${twin} PROPERTIES SOVERSION ${SOVERSION})
  endif()
  add_dependencies(standin ${twin})
endforeach()
