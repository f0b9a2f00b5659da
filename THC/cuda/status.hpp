// check() for the statuses of CUDA's libraries. It throws Error.
#pragma once

#include "THC/cuda/device.hpp"
#include "THCGeneral.h"

namespace rk::cuda {

void check(cublasStatus_t status);
void check(cusparseStatus_t status);

}  // namespace rk::cuda
