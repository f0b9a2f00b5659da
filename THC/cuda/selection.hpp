// Masked gather and scatter on CUDA. Every operand is contiguous. Only runCount waits for the device.
#pragma once

#include "THC/cuda/map.hpp"
#include "generic/engines/selection.hpp"

namespace rk::cuda {

RK_SHARED MarkCount runCount(Device, const Marks& marks);
void runCompress(Device, const Marks& marks, const Operand& packed, const Operand& spread);
RK_SHARED void runExpand(Device, const Marks& marks, const Operand& spread, const Operand& packed);
void runLocate(Device, const Marks& marks, const Operand& subscripts, Sizes shape);

}  // namespace rk::cuda
