// The sort engine on CUDA.
#pragma once

#include "THC/cuda/device.hpp"
#include "generic/engines/sort.hpp"

namespace rk::cuda {

void runRanking(Device, const Ranking& ranking, const Operand& positions, const Operand& source, int dimension);

}  // namespace rk::cuda
