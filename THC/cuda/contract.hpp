// The gemm and convolution engines on CUDA. Work is divided by shape and by the card alone, so results are the same
// on every run. Convolutions are for half, float and double.
#pragma once

#include "THC/cuda/device.hpp"
#include "generic/engines/convolution.hpp"

namespace rk::cuda {

// Factors of half may also have a result, and an addend, of float.
RK_SHARED void runContraction(Device, std::string_view letters, const Operand& result, const Operand& a,
                              const Operand& b, const Blend& blend);

RK_SHARED void runConvolution(Device, ConvolutionPass pass, const ConvolutionGeometry& geometry,
                              const View<Device>& output, const View<Device>& input, const View<Device>& weight,
                              const Blend& blend);

RK_SHARED void runPaddedCopy(Device, const View<Device>& result, const View<Device>& source, const Dims& before);

}  // namespace rk::cuda
