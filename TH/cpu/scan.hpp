// The CPU's scan engine. It adds in sequence, so a running sum of positive values never falls.
#pragma once

#include "TH/cpu/map.hpp"
#include "generic/engines/scan.hpp"

namespace rk::cpu {

RK_SHARED void runScan(Device, ops::Running kind, const Operand& result, const Operand& source, int dimension);
void runProgression(Device, const Operand& result, const ops::Progression<long>& progression);
void runProgression(Device, const Operand& result, const ops::Progression<double>& progression);

}  // namespace rk::cpu
