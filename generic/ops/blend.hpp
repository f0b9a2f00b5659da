// The last step of a product whose kernel could not write the result itself.
#pragma once

#include "generic/ops/math.hpp"

namespace rk::ops {

RK_OP(WeightedSum, 1, (V alpha, V a, V beta, V b), mulAdd(alpha, a, V(beta* b)));

}  // namespace rk::ops
