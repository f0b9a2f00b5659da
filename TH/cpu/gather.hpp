// The CPU's gather/scatter engine.
#pragma once

#include "TH/cpu/reduce.hpp"
#include "generic/engines/gather.hpp"

namespace rk::cpu {

RK_SHARED void runTransfer(Device, const Transfer& transfer);

}  // namespace rk::cpu
