// The part of the map engine that copies, converts and fills within one device.
#pragma once

#include "THC/cuda/device.hpp"
#include "generic/core/loop_plan.hpp"

namespace rk::cuda {

struct CopyKernel {};

inline CopyKernel copyKernel(Device) { return {}; }

RK_SHARED void runMap(Device, CopyKernel, const LoopPlan& plan);

// How many of a map's first elements may be computed at once. Later ones repeat their places in the result.
Index independentElements(const LoopPlan& plan);

}  // namespace rk::cuda
