// CUDA's sparse engine.
#pragma once

#include "THC/cuda/device.hpp"
#include "generic/engines/sparse.hpp"

namespace rk::cuda {

void runRowUpdate(Device, const ops::RowUpdate& update);
void runNormalization(Device, const ops::Normalization& normalization);

}  // namespace rk::cuda
