// Many copies at once on CUDA.
#pragma once

#include "THC/cuda/map.hpp"
#include "generic/engines/copies.hpp"

namespace rk::cuda {

void runCopies(Device, Operands results, Operands sources);

}  // namespace rk::cuda
