// check() for the statuses of CUDA's libraries. It throws Error.
#pragma once

#include "THC/cuda/device.hpp"
#include "THCGeneral.h"
#include "generic/core/function_ref.hpp"

namespace rk::cuda {

void check(cublasStatus_t status);
void check(cusparseStatus_t status);

// For giving things back, which must not fail.
void warnOfFailure(cudaError_t status);
// For functions that report by status: that of the body, or of the check() that it failed.
cudaError_t statusOf(FunctionRef<cudaError_t()> body);

}  // namespace rk::cuda
