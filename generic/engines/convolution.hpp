// The convolution engine: one geometry and three operations. Every convolution layer is a way of
// viewing its tensors, with any strides, in these orders, where ... is one to three spatial axes:
//
//   input   batch x inputChannels x ...
//   output  batch x outputChannels x ...
//   weight  outputChannels x (inputChannels / groups) x kernel ...
//
//   output[n][o][p] = sum over c, k of weight[o][c][k] * input[n][c][p * stride + k * dilation - padding]
//
// The output's own size says how far that runs, and whatever lies outside the input is a zero that
// is multiplied. A weight with further axes after the kernel's, sized as the output's, has separate
// values at each position. A transposed convolution is inputGradient forward and convolve backward,
// and a true convolution flips the kernel's axes. Types and overlap are as for contract().
//
// A device supplies runConvolution(device, pass, geometry, output, input, weight, blend) and
// runPaddedCopy(device, result, source, before).
#pragma once

#include "generic/engines/contract.hpp"

namespace rk {

struct ConvolutionAxis {
  Index stride = 1;
  Index padding = 0;  // before the first element; may be negative
  Index dilation = 1;

  // With as much padding after the last element. Zero or less if the kernel does not fit.
  Index outputSize(Index input, Index kernel) const {
    const Index slack = input + 2 * padding - (kernel - 1) * dilation - 1;
    return slack < 0 ? 0 : slack / stride + 1;
  }
};

struct ConvolutionGeometry {
  static constexpr int mostAxes = 3;

  ConvolutionAxis axis[mostAxes];  // in the views' order; as many are used as they have spatial axes
  Index groups = 1;
};

// Which of the three views is the result.
enum class ConvolutionPass { Output, InputGradient, WeightGradient };

template <class D>
void convolve(const ConvolutionGeometry& geometry, const View<D>& output, const View<D>& input, const View<D>& weight,
              const Blend& blend = {}) {
  runConvolution(output.device, ConvolutionPass::Output, geometry, output, input, weight, blend);
}

template <class D>
void inputGradient(const ConvolutionGeometry& geometry, const View<D>& gradInput, const View<D>& gradOutput,
                   const View<D>& weight, const Blend& blend = {}) {
  runConvolution(gradInput.device, ConvolutionPass::InputGradient, geometry, gradOutput, gradInput, weight, blend);
}

template <class D>
void weightGradient(const ConvolutionGeometry& geometry, const View<D>& gradWeight, const View<D>& input,
                    const View<D>& gradOutput, const Blend& blend = {}) {
  runConvolution(gradWeight.device, ConvolutionPass::WeightGradient, geometry, gradOutput, input, gradWeight, blend);
}

// Copies `source` into `result` at the position `before`, which may be negative, and zeroes the rest.
// The engine does this itself; a layer that keeps a copy of its input anyway can pad it once, for both passes.
template <class D>
void copyPadded(const View<D>& result, const View<D>& source, const Dims& before) {
  runPaddedCopy(result.device, result, source, before);
}

}  // namespace rk
