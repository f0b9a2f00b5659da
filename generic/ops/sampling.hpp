// The formulas that turn uniform draws in [0, 1) into indices.
#pragma once

#include <limits>

#include "generic/core/config.hpp"

namespace rk::ops {

// The running total to search for. Never zero, so that the search passes over leading categories of no weight.
RK_INLINE double massOf(double unit, double total) {
  constexpr double least = std::numeric_limits<double>::denorm_min();
  return unit * total < least ? least : unit * total;
}

// Walker's alias method, from two draws.
RK_INLINE Index aliasPick(const Index* aliases, const double* thresholds, Index slots, const double* units) {
  const auto slot = Index(units[0] * double(slots));
  const Index choices[] = {aliases[slot], slot};
  return choices[units[1] < thresholds[slot]];
}

}  // namespace rk::ops
