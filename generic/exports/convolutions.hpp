// Calls the passes of a convolution layer with the tensors of a C function.
#pragma once

#include "exports/library.hpp"
#include "generic/nn/convolution_layers.hpp"

namespace rk::nn::layers {

// Only Torch7's CPU layers needed `finput` from one pass to the next. On a GPU, programs share it between layers.
template <class Struct>
Struct* kept(Struct* finput) {
  return std::is_same_v<LayerDevice, Cpu> ? finput : nullptr;
}

template <class Struct>
void forward(THNNState* state, const ConvolutionLayer& layer, Struct* input, Struct* output, Struct* weight,
             Struct* bias, Struct* finput = nullptr) {
  callLayer(state, convolutionForward<LayerDevice>, input, output, weight, bias, kept(finput), &layer);
}

template <class Struct>
void backward(THNNState* state, const ConvolutionLayer& layer, Struct* input, Struct* gradOutput, Struct* gradInput,
              Struct* weight) {
  callLayer(state, convolutionBackward<LayerDevice>, input, gradOutput, gradInput, weight, &layer);
}

template <class Struct>
void accumulate(THNNState* state, const ConvolutionLayer& layer, double scale, Struct* input, Struct* gradOutput,
                Struct* gradWeight, Struct* gradBias, Struct* finput = nullptr) {
  callLayer(state, convolutionAccumulate<LayerDevice>, input, gradOutput, gradWeight, gradBias, kept(finput), &layer,
            scale, scale);
}

}  // namespace rk::nn::layers
