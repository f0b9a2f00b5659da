rekindle_cuda_library(cutorch ${REKINDLE_LUA_C_DIR} FOLDERS . LIBRARIES binding CUDA_LIBRARIES THC)
