// The description of each convolution layer, from the numbers that its C functions take.
#pragma once

#include "generic/nn/convolution.hpp"

namespace rk::nn::layers {

inline ConvolutionLayer temporal(int kW, int dW) {
  return {.weight = "o ui", .kernel = {kW}, .stride = {dW}, .arrangement = Arrangement::PlanesLast};
}

inline ConvolutionLayer row(int kW, int dW, int padW, bool featuresFirst) {
  return {.weight = "g i u",
          .kernel = {kW},
          .stride = {dW},
          .padding = {padW},
          .arrangement = featuresFirst ? Arrangement::PlanesFirst : Arrangement::PlanesLast};
}

inline ConvolutionLayer timeFirst(Index pad) {
  return {.weight = "u i o", .stride = {1}, .padding = {pad}, .arrangement = Arrangement::TimeFirst};
}

inline ConvolutionLayer localTemporal(long frames, int kW, int dW) {
  return {.weight = "x o ui",
          .kernel = {kW},
          .stride = {dW},
          .arrangement = Arrangement::PlanesLast,
          .inputSize = {frames}};
}

inline ConvolutionLayer spatial(int kW, int kH, int dW, int dH, int padW, int padH, int dilationW = 1,
                                int dilationH = 1) {
  return {.weight = "o iuv",
          .kernel = {kH, kW},
          .stride = {dH, dW},
          .padding = {padH, padW},
          .dilation = {dilationH, dilationW}};
}

inline ConvolutionLayer depthwise(int kW, int kH, int dW, int dH, int padW, int padH) {
  ConvolutionLayer layer = spatial(kW, kH, dW, dH, padW, padH);
  layer.weight = "o guv";
  return layer;
}

inline ConvolutionLayer grouped(int kW, int kH, int dW, int dH, int padW, int padH) {
  ConvolutionLayer layer = spatial(kW, kH, dW, dH, padW, padH);
  layer.weight = "g o iuv";
  return layer;
}

inline ConvolutionLayer local(ConvolutionLayer layer, long inputW, long inputH, long outputW, long outputH) {
  layer.weight = "xy o iuv";
  layer.inputSize = {inputH, inputW};
  layer.positions = {outputH, outputW};
  return layer;
}

inline ConvolutionLayer lateral() { return spatial(1, 1, 1, 1, 0, 0); }

inline ConvolutionLayer planewise(int kW, int kH) { return {.weight = "g uv", .kernel = {kH, kW}, .stride = {1, 1}}; }

// The C functions list three axes as time, width, height.
struct Volume {
  int time, width, height;

  operator Dims() const { return {time, height, width}; }
};

// The weight gives the kernel's size.
inline ConvolutionLayer volumetric(Volume stride, Volume padding, Volume dilation = {1, 1, 1}) {
  return {.weight = "o i u v w", .stride = stride, .padding = padding, .dilation = dilation};
}

inline ConvolutionLayer withKernel(Volume kernel, ConvolutionLayer layer) {
  layer.weight = "o iuvw";
  layer.kernel = kernel;
  return layer;
}

inline ConvolutionLayer transposed(ConvolutionLayer layer, const Dims& extra) {
  layer.transposed = true;
  layer.extra = extra;
  return layer;
}

}  // namespace rk::nn::layers

// The `TBC` calls, whose caller has sized every tensor and leaves the padding to follow from the two lengths.
namespace rk::nn::sized {

template <class D>
ConvolutionLayer layerBetween(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> weight) {
  requireRank("input", input, 3);
  requireRank("output", output, 3);
  requireRank("weight", weight, 3);
  const Index padding = output.size(0) - input.size(0) + weight.size(0) - 1;
  require(padding % 2 == 0, "size mismatch: no padding turns {} steps of input into {} of output with a kernel of {}",
          input.size(0), output.size(0), weight.size(0));
  requireShape("output", output, {output.size(0), input.size(1), weight.size(2)});
  return layers::timeFirst(padding / 2);
}

template <class D>
void forward(AnyTensor<D> output, AnyTensor<D> input, AnyTensor<D> weight, MaybeTensor<D> bias) {
  convolutionForward<D>(input, output, weight, bias, {}, layerBetween(input, output, weight));
}

template <class D>
void backward(AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> weight) {
  convolutionBackward(gradInput, gradOutput, gradInput, weight, layerBetween(gradInput, gradOutput, weight));
}

template <class D>
void accumulate(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradWeight, MaybeTensor<D> gradBias,
                double scale) {
  convolutionAccumulate<D>(input, gradOutput, gradWeight, gradBias, {}, layerBetween(input, gradOutput, gradWeight),
                           scale, scale);
}

}  // namespace rk::nn::sized
