// Concatenation on the CPU.
#pragma once

#include "TH/cpu/map.hpp"
#include "generic/engines/concatenate.hpp"

namespace rk::cpu {

void runConcatenate(Device, const View<Device>& result, int dimension, Operands pieces);

}  // namespace rk::cpu
