// The gather/scatter engine on CUDA. Scatters sort their indices, so duplicates need no atomics.
#pragma once

#include "THC/cuda/reduce.hpp"
#include "generic/engines/gather.hpp"

namespace rk::cuda {

RK_SHARED void runTransfer(Device, const Transfer& transfer);

}  // namespace rk::cuda
