rekindle_sources(sources ../generic/core ../generic/engines ../generic/tensor runtime cpu cpu/gemm cpu/convolution exports)
add_library(TH SHARED ${sources})
target_include_directories(TH PUBLIC include)
target_link_libraries(TH PUBLIC fmt::fmt PRIVATE OpenMP::OpenMP_CXX PkgConfig::OpenBLAS PkgConfig::Highway dlpack::dlpack)
set_target_properties(TH PROPERTIES SOVERSION 0)
set_source_files_properties(exports/info.cpp PROPERTIES COMPILE_DEFINITIONS REKINDLE_VERSION="${PROJECT_VERSION}")

rekindle_sources(kernels cpu/kernels)
rekindle_add_kernels(TH kernels "${REKINDLE_ENGINE_ISAS}" "${kernels}")
rekindle_add_kernels(TH vector "${REKINDLE_VECTOR_ISAS}" cpu/vector/kernels.cpp)

rekindle_install_library(TH lib)
target_link_options(TH PRIVATE LINKER:--no-undefined)
install(DIRECTORY include/ DESTINATION include/TH)
