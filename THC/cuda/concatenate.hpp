// Concatenation on CUDA.
#pragma once

#include "THC/cuda/map.hpp"
#include "generic/engines/concatenate.hpp"

namespace rk::cuda {

void runConcatenate(Device, const View<Device>& result, int dimension, Operands pieces);

}  // namespace rk::cuda
