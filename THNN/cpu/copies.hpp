// Many copies at once on the CPU.
#pragma once

#include "TH/cpu/map.hpp"
#include "generic/engines/copies.hpp"

namespace rk::cpu {

void runCopies(Device, Operands results, Operands sources);

}  // namespace rk::cpu
