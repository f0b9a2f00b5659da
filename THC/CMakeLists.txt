rekindle_cuda_library(THC lib FOLDERS runtime cuda cuda/convolution cuda/gemm kernels exports LIBRARIES TH)
target_include_directories(THC_host PUBLIC include)
set_target_properties(THC PROPERTIES SOVERSION 0)
target_link_options(THC PRIVATE LINKER:--no-undefined)

install(DIRECTORY include/ DESTINATION include/THC)
