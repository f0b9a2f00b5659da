// What contractions and convolutions do around their kernels.
#pragma once

#include "TH/cpu/engines.hpp"
#include "generic/core/function_ref.hpp"
#include "generic/engines/contract.hpp"

namespace rk::cpu {

// The type whose kernels serve `type`: itself, float for half, or long for any integer.
ElementType productType(ElementType type);

// The view itself, or a copy in its product type.
Temp<Cpu> asProductType(const View<Cpu>& view);

// Sums `terms`, of a product type, along the dimensions in which `result` has size 1.
void sumInto(const Operand& result, const View<Cpu>& terms);

// result = alpha * products + beta * addend, elementwise, in the result's product type.
void blendInto(const View<Cpu>& result, const Operand& products, const Blend& blend);

}  // namespace rk::cpu
