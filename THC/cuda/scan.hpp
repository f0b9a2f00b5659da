// The scan engine on CUDA. Lines are cut into pieces by shape alone, so results are the same on every run.
#pragma once

#include "THC/cuda/map.hpp"
#include "generic/engines/scan.hpp"

namespace rk::cuda {

RK_SHARED void runScan(Device, ops::Running kind, const Operand& result, const Operand& source, int dimension);
void runProgression(Device, const Operand& result, const ops::Progression<long>& progression);
void runProgression(Device, const Operand& result, const ops::Progression<double>& progression);
// Its terms are computed in double.
void runProgression(Device, const Operand& result, const ops::Progression<float>& progression);

}  // namespace rk::cuda
