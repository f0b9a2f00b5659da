// What the stand-ins for cuBLAS and cuSOLVER share.
#pragma once

#include <cublas_v2.h>

#include "machine.hpp"

struct cublasContext {
  int device = standin::currentDevice();
  cudaStream_t stream = nullptr;
  cublasMath_t mode = CUBLAS_DEFAULT_MATH;
};

namespace standin {

// As LAPACK spells the option.
inline char letterOf(cublasOperation_t operation) { return operation == CUBLAS_OP_N ? 'N' : 'T'; }
inline char letterOf(cublasFillMode_t triangle) { return triangle == CUBLAS_FILL_MODE_UPPER ? 'U' : 'L'; }

}  // namespace standin
