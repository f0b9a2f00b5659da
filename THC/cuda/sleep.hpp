#pragma once

#include "THC/cuda/device.hpp"

namespace rk::cuda {

// Keeps the current stream busy for that many of the device's clock cycles.
void spin(Device, Index cycles);

}  // namespace rk::cuda
