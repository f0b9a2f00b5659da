// Copies between the host and the current device, of any types and strides and equal element counts.
// They are ordered on the current stream, and are done with the host's memory when they return.
#pragma once

#include "TH/cpu/device.hpp"
#include "THC/cuda/device.hpp"
#include "generic/core/view.hpp"

namespace rk::cuda {

void upload(const View<Device>& result, const View<Cpu>& source);
void download(const View<Cpu>& result, const View<Device>& source);

}  // namespace rk::cuda
