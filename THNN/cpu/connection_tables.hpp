// Convolutions whose kernels each join one input plane to one output plane, as a table lists them. The table decides
// which engine calls are made, so it is read on the host, and Torch7 has these layers on the CPU alone.
#pragma once

#include "TH/cpu/contract.hpp"
#include "TH/cpu/engines.hpp"
#include "generic/nn/convolution.hpp"

namespace rk::nn {

struct ConnectedLayer {
  Index inputPlanes;  // the input may have more
  Index outputPlanes;
  Index strideW, strideH;
  bool transposed;
};

void connectedForward(AnyTensor<Cpu> input, AnyTensor<Cpu> output, AnyTensor<Cpu> weight, MaybeTensor<Cpu> bias,
                      AnyTensor<Cpu> table, const ConnectedLayer& layer);
void connectedBackward(AnyTensor<Cpu> input, AnyTensor<Cpu> gradOutput, AnyTensor<Cpu> gradInput, AnyTensor<Cpu> weight,
                       AnyTensor<Cpu> table, const ConnectedLayer& layer);
void connectedAccumulate(AnyTensor<Cpu> input, AnyTensor<Cpu> gradOutput, AnyTensor<Cpu> gradWeight,
                         MaybeTensor<Cpu> gradBias, AnyTensor<Cpu> table, const ConnectedLayer& layer, double scale);

}  // namespace rk::nn
