// The CPU's sparse engine.
#pragma once

#include "TH/cpu/device.hpp"
#include "generic/engines/sparse.hpp"

namespace rk::cpu {

void runRowUpdate(Device, const ops::RowUpdate& update);
void runNormalization(Device, const ops::Normalization& normalization);

}  // namespace rk::cpu
