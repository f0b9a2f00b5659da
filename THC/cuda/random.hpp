// The random engine on CUDA. Front ends take `state->rngState` as their generator, and draws come from the current
// device's part of it: Philox, keyed by the seed, whose counter the host keeps.
#pragma once

#include "THC/cuda/map.hpp"
#include "generic/engines/random.hpp"

struct THCRNGState;

namespace rk::cuda {

RK_SHARED void runDraw(Device, THCRNGState& generators, const Distribution& from, const Operand& result);

}  // namespace rk::cuda
