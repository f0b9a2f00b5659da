// Calls the passes of a convolution layer with the tensors of a C function.
#pragma once

#include "TH/cpu/contract.hpp"
#include "TH/exports/call.hpp"
#include "THNN.h"
#include "generic/nn/convolution_layers.hpp"

namespace rk::nn::layers {

template <class Struct>
void forward(const ConvolutionLayer& layer, Struct* input, Struct* output, Struct* weight, Struct* bias,
             Struct* finput = nullptr) {
  callLayer(convolutionForward<Cpu>, input, output, weight, bias, finput, &layer);
}

template <class Struct>
void backward(const ConvolutionLayer& layer, Struct* input, Struct* gradOutput, Struct* gradInput, Struct* weight) {
  callLayer(convolutionBackward<Cpu>, input, gradOutput, gradInput, weight, &layer);
}

template <class Struct>
void accumulate(const ConvolutionLayer& layer, double scale, Struct* input, Struct* gradOutput, Struct* gradWeight,
                Struct* gradBias, Struct* finput = nullptr) {
  callLayer(convolutionAccumulate<Cpu>, input, gradOutput, gradWeight, gradBias, finput, &layer, scale, scale);
}

}  // namespace rk::nn::layers
