// The CPU's sort engine.
#pragma once

#include "TH/cpu/device.hpp"
#include "generic/engines/sort.hpp"

namespace rk::cpu {

RK_SHARED void runRanking(Device, const Ranking& ranking, const Operand& positions, const Operand& source,
                          int dimension);

}  // namespace rk::cpu
