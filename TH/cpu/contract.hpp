// The CPU's gemm and convolution engines.
#pragma once

#include "TH/cpu/device.hpp"
#include "generic/engines/convolution.hpp"

namespace rk::cpu {

RK_SHARED void runContraction(Device, std::string_view letters, const Operand& result, const Operand& a,
                              const Operand& b, const Blend& blend);

RK_SHARED void runConvolution(Device, ConvolutionPass pass, const ConvolutionGeometry& geometry,
                              const View<Cpu>& output, const View<Cpu>& input, const View<Cpu>& weight,
                              const Blend& blend);

RK_SHARED void runPaddedCopy(Device, const View<Cpu>& result, const View<Cpu>& source, const Dims& before);

}  // namespace rk::cpu
