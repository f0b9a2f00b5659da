// What every device's samplers demand of their weights.
#pragma once

#include <cmath>

#include "generic/core/error.hpp"

namespace rk {

inline void requireWeights(double total, bool anyIsNegative, int argument) {
  requireArg(std::isfinite(total), argument, "invalid multinomial distribution (probabilities are not finite)");
  requireArg(total > 0, argument, "invalid multinomial distribution (sum of probabilities <= 0)");
  requireArg(!anyIsNegative, argument, "invalid multinomial distribution (a probability is negative)");
}

inline void requireCategoriesLeft(bool areLeft) {
  requireArg(areLeft, 2, "invalid multinomial distribution (too few categories to sample without replacement)");
}

inline void requireAlias(Index pick, Index slots) { requireArg(pick >= 0 && pick < slots, 3, "alias out of range"); }

}  // namespace rk
