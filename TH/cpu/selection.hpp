// The CPU's masked gather and scatter. Every operand is contiguous.
#pragma once

#include "TH/cpu/map.hpp"
#include "generic/engines/selection.hpp"

namespace rk::cpu {

RK_SHARED MarkCount runCount(Device, const Marks& marks);
void runCompress(Device, const Marks& marks, const Operand& packed, const Operand& spread);
RK_SHARED void runExpand(Device, const Marks& marks, const Operand& spread, const Operand& packed);
void runLocate(Device, const Marks& marks, const Operand& subscripts, Sizes shape);

}  // namespace rk::cpu
