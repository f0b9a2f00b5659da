// The part of the random engine that picks indices. Every view is contiguous; indices are longs that
// count from zero, and the rest are doubles. `units` are uniform draws in [0, 1).
#pragma once

#include "TH/cpu/random.hpp"

namespace rk::cpu {

// Fills the vector with its own indices, shuffled.
void runPermutation(Device, THGenerator& generator, const Operand& indices);

// For each row of `weights`, a row of picks, one from each unit. Fails if a row is no distribution.
void runMultinomial(Device, const Operand& picks, const Operand& weights, const Operand& units, bool withReplacement);

// Walker's alias method: slot i gives i with probability thresholds[i], or else aliases[i].
RK_SHARED void runAliasSetup(Device, const Operand& aliases, const Operand& thresholds, const Operand& weights);
// Takes two units for each pick. Fails on an alias out of range.
void runAliasDraw(Device, const Operand& picks, const Operand& aliases, const Operand& thresholds,
                  const Operand& units);

}  // namespace rk::cpu
