rekindle_cuda_library(THCUNN ${REKINDLE_LUA_C_DIR} FOLDERS ../generic/nn ../generic/exports cuda kernels exports CUDA_LIBRARIES THC)

# THCUNN.h names THC's headers as they are installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/THC/include ${CMAKE_CURRENT_BINARY_DIR}/THC SYMBOLIC)
target_include_directories(THCUNN_host PUBLIC include ${CMAKE_CURRENT_BINARY_DIR} PRIVATE .)
target_link_options(THCUNN PRIVATE LINKER:--no-undefined)

install(DIRECTORY include/ DESTINATION include/THCUNN)
