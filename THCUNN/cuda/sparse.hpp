// CUDA's sparse engine.
#pragma once

#include "THC/cuda/device.hpp"
#include "generic/engines/sparse.hpp"

namespace rk::cuda {

void runRowUpdate(Device, const ops::RowUpdate& update);
void runNormalization(Device, const ops::Normalization& normalization);
void runNumbering(Device, Index* samples, Index count, const Index* sizes, Index batch);

}  // namespace rk::cuda
