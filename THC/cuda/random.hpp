// The random engine on CUDA. Front ends take `state->rngState` as their generator, and draws come from the current
// device's part of it: Philox, keyed by the seed, whose counter the host keeps.
#pragma once

#include "THC/cuda/map.hpp"
#include "generic/engines/random.hpp"

struct THCRNGState;

namespace rk::cuda {

RK_SHARED void runDraw(Device, THCRNGState& generators, const Distribution& from, const Operand& result);

// As in TH/cpu/sampling.hpp. They wait for the device, to check their weights.
void runMultinomial(Device, const Operand& picks, const Operand& weights, const Operand& units, bool withReplacement);
void runAliasSetup(Device, const Operand& aliases, const Operand& thresholds, const Operand& weights);
void runAliasDraw(Device, const Operand& picks, const Operand& aliases, const Operand& thresholds,
                  const Operand& units);

}  // namespace rk::cuda
