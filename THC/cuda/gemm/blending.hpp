// The last step of a product or a convolution that could not write its result itself.
#pragma once

#include "THC/cuda/map.hpp"
#include "generic/engines/contract.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::cuda {

// result = products + beta * addend, for floating types. The products hold the blend's alpha already.
inline void addAddend(const View<Device>& result, const Operand& products, const Blend& blend) {
  if (!blend.hasAddend()) return copy(result, products);
  if (result.type == ElementType::Double) {
    map(ops::AddScaled<double>{}, result, products, blend.beta.real, blend.addend);
  } else {
    map(ops::AddScaled<float>{}, result, products, blend.beta.as<float>(), blend.addend);
  }
}

}  // namespace rk::cuda
