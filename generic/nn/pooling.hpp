// Max, average and Lp pooling, subsampling and unpooling, each written once for every rank.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/engines/window.hpp"
#include "generic/nn/checks.hpp"
#include "generic/nn/gradients.hpp"
#include "generic/ops/lp_pooling.hpp"

namespace rk::nn {

// A pooling layer fitted to an input.
struct Pooled {
  ops::Window window;
  ops::IndexEncoding encoding;
  Dims shape;

  Dims indexShape() const;
};

// A pooling layer's settings. Axes are listed as they lie in the tensor, outermost first.
class Pooling {
 public:
  // Each axis is {kernel, stride, padding, dilation}. With `ceil`, a last window may hang over the edge.
  static Pooling regular(std::initializer_list<ops::WindowAxis> axes, bool ceil = false);
  // Along the frames of frames x features.
  static Pooling temporal(Index kernel, Index stride);
  // Without a size, it takes that of the gradient.
  static Pooling adaptive(ops::WindowAxis::Rule rule, Index height = 0, Index width = 0);
  // Each axis is {kernel, output size}.
  static Pooling fractional(std::initializer_list<std::pair<Index, Index>> axes);
  // The pooling that an unpooling undoes.
  struct UndoneAxis {
    Index input;
    Index stride = 1;
    Index padding = 0;
  };
  static Pooling undone(std::initializer_list<UndoneAxis> axes);

  Pooled fit(Sizes input) const;
  Pooled fitBackward(Sizes input, const Operand& gradOutput) const;
  // For undone(): the shape is that of the whole planes.
  Pooled fitPooled(Sizes pooled) const;

  int axes() const { return axes_; }
  int channelDimension(int inputRank) const { return inputRank - (sampleRank_ == axes_ ? 1 : sampleRank_); }

 private:
  Pooling(ops::IndexEncoding encoding, int axes) : encoding_(encoding), axes_(axes), sampleRank_(axes + 1) {}
  ops::WindowAxis* firstAxis() { return window_.axis + ops::planeAxes - axes_; }
  void requireInputRank(const char* name, Sizes shape) const;

  ops::Window window_;
  ops::IndexEncoding encoding_;
  int axes_;
  int sampleRank_;
  bool ceil_ = false;
};

// Along the features of [batch x] features x ..., with up to two further dimensions.
Pooled fitFeatures(Sizes input, Index width, Index stride, bool batchMode);

template <class D>
void poolMaxima(const Pooled& pooled, AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> indices,
                const View<D>* samples = nullptr) {
  const View<D> source = input.view();
  const Output<D> values(output, pooled.shape, {source, samples ? *samples : source});
  const Output<D> places(indices, pooled.indexShape());
  windowMax(pooled.window, pooled.encoding, values, places, source, samples);
  values.commit();
  places.commit();
}

template <class D>
void maxPool(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> indices, Pooling pooling) {
  poolMaxima(pooling.fit(input.shape()), input, output, indices);
}

template <class D, class T>
void fractionalMaxPool(Tensor<D, T> input, Tensor<D, T> output, AnyTensor<D> indices, Tensor<D, T> samples,
                       Pooling pooling) {
  const Pooled pooled = pooling.fit(input.shape());
  const View<D> draws = samples.view();
  requireCount("randomSamples", draws, input.count() / pooled.window.inputCount() * pooling.axes());
  const auto bounds = reduceAll(ops::Bounds<Compute<T>>{}, draws);
  require(bounds[0] >= 0 && bounds[1] <= 1, "randomSamples must lie between 0 and 1");
  poolMaxima<D>(pooled, input, output, indices, &draws);
}

template <class D>
void routeInto(AnyTensor<D> result, const Dims& shape, const Pooled& pooled, Routing routing, const View<D>& source,
               const View<D>& indices) {
  const Output<D> values(result, shape, {source});
  followIndices(pooled.window, pooled.encoding, routing, values, source, indices);
  values.commit();
}

template <class D>
void maxPoolBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> indices,
                     Pooling pooling) {
  const Pooled pooled = pooling.fitBackward(input.shape(), gradOutput);
  requireShape("indices", indices, pooled.indexShape());
  routeInto(gradInput, input.shape(), pooled, Routing::Add, gradOutput.view(), indices.view());
}

template <class D>
void unpool(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> indices, Pooling pooling) {
  const Pooled whole = pooling.fitPooled(input.shape());
  requireShape("indices", indices, input.shape());
  routeInto(output, whole.shape, whole, Routing::Place, input.view(), indices.view());
}

template <class D>
void unpoolBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> indices,
                    Pooling pooling) {
  const Pooled whole = pooling.fitPooled(input.shape());
  requireShape("gradOutput", gradOutput, whole.shape);
  requireShape("indices", indices, input.shape());
  routeInto(gradInput, input.shape(), whole, Routing::Fetch, gradOutput.view(), indices.view());
}

template <class D>
void sumInto(AnyTensor<D> result, const Dims& shape, const Pooled& pooled, Divisor divisor, Direction direction,
             const View<D>& source) {
  const Output<D> values(result, shape, {source});
  windowSum(pooled.window, divisor, direction, values, source);
  values.commit();
}

inline Divisor meanOver(bool padding) { return padding ? Divisor::PaddedElements : Divisor::Elements; }

template <class D>
void averagePool(AnyTensor<D> input, AnyTensor<D> output, Pooling pooling, bool countPadding) {
  const Pooled pooled = pooling.fit(input.shape());
  sumInto(output, pooled.shape, pooled, meanOver(countPadding), Direction::Forward, input.view());
}

template <class D>
void averagePoolBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, Pooling pooling,
                         bool countPadding) {
  const Pooled pooled = pooling.fitBackward(input.shape(), gradOutput);
  sumInto(gradInput, input.shape(), pooled, meanOver(countPadding), Direction::Transposed, gradOutput.view());
}

// The sums of the windows, or their transpose, unrounded.
template <class D>
Temp<D> windowSums(const Pooled& pooled, const Dims& shape, Direction direction, const View<D>& source) {
  Temp<D> sums(source.device, computeType(source.type), shape);
  windowSum(pooled.window, Divisor::One, direction, sums, source);
  return sums;
}

// A parameter with a value for each channel, laid over the output.
template <class D>
View<D> perChannel(const char* name, AnyTensor<D> parameter, const Pooling& pooling, const Dims& shape) {
  const int channels = pooling.channelDimension(shape.rank());
  requireShape(name, parameter, {shape[channels]});
  return parameter.view().along(channels, shape);
}

// output = weight * the sum of a window + bias. `channels` is what the caller expects, or zero.
template <class D, class T>
void subSample(Tensor<D, T> input, Tensor<D, T> output, Tensor<D, T> weight, Tensor<D, T> bias, Pooling pooling,
               Index channels) {
  const Pooled pooled = pooling.fit(input.shape());
  if (channels != 0) requireSize("input", input, pooling.channelDimension(input.rank()), channels);
  const View<D> weights = perChannel<D>("weight", weight, pooling, pooled.shape);
  const View<D> biases = perChannel<D>("bias", bias, pooling, pooled.shape);
  mapInto(ops::AddScaled<Compute<T>>{}, output, biases, weights,
          windowSums(pooled, pooled.shape, Direction::Forward, input.view()));
}

template <class D, class T>
void subSampleBackward(Tensor<D, T> input, Tensor<D, T> gradOutput, Tensor<D, T> gradInput, Tensor<D, T> weight,
                       Pooling pooling) {
  const Pooled pooled = pooling.fitBackward(input.shape(), gradOutput);
  const Temp<D> weighted(input.device, typeOf<Compute<T>>, pooled.shape);
  map(ops::Multiply<Compute<T>>{}, weighted, gradOutput, perChannel<D>("weight", weight, pooling, pooled.shape));
  sumInto<D>(gradInput, input.shape(), pooled, Divisor::One, Direction::Transposed, weighted);
}

template <class D, class T>
void subSampleParameters(Tensor<D, T> input, Tensor<D, T> gradOutput, Tensor<D, T> gradWeight, Tensor<D, T> gradBias,
                         Pooling pooling, double scale) {
  const Pooled pooled = pooling.fitBackward(input.shape(), gradOutput);
  const int channels = pooling.channelDimension(input.rank());
  requireShape("gradWeight", gradWeight, {input.size(channels)});
  requireShape("gradBias", gradBias, {input.size(channels)});
  const Temp<D> products = windowSums(pooled, pooled.shape, Direction::Forward, input.view());
  map(ops::Multiply<Compute<T>>{}, products, products, gradOutput);
  accumulateBias(gradWeight, scale, channels, products);
  accumulateBias(gradBias, scale, channels, gradOutput.view());
}

// Powers are taken in double, where they do not overflow.
template <class D>
void featureLpPool(AnyTensor<D> input, AnyTensor<D> output, double power, Index width, Index stride, bool batchMode) {
  const Pooled pooled = fitFeatures(input.shape(), width, stride, batchMode);
  const Temp<D> powers(input.device, ElementType::Double, input.shape());
  map(ops::Raise<double>{power}, powers, input);
  mapInto(ops::Raise<double>{1 / power}, output, windowSums(pooled, pooled.shape, Direction::Forward, powers));
}

// gradInput = input^(p - 1) * the transposed sum of gradOutput / output^(p - 1).
template <class D>
void featureLpPoolBackward(AnyTensor<D> gradOutput, AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> gradInput,
                           double power, Index width, Index stride, bool batchMode) {
  const Pooled pooled = fitFeatures(input.shape(), width, stride, batchMode);
  requireShape("gradOutput", gradOutput, pooled.shape);
  requireShape("output", output, pooled.shape);
  const Temp<D> shares(input.device, ElementType::Double, pooled.shape);
  map(ops::OverPower<double>{{power - 1}}, shares, gradOutput, output);
  mapInto(ops::TimesPower<double>{{power - 1}}, gradInput,
          windowSums(pooled, input.shape(), Direction::Transposed, shares), input);
}

// The original exports three helpers of that layer, which these serve.
struct FeatureSizes {
  size_t size[4];
  size_t stride[4];
};
FeatureSizes featureSizes(const Operand& tensor, bool batchMode);

template <class D>
FeatureSizes describeFeatures(AnyTensor<D> tensor, bool batchMode) {
  return featureSizes(tensor, batchMode);
}

template <class D>
void resizeForFeatures(AnyTensor<D> result, AnyTensor<D> input, bool batchMode, Index width, Index stride) {
  result.resize(fitFeatures(input.shape(), width, stride, batchMode).shape);
}

template <class D>
void resizeLike(AnyTensor<D> result, AnyTensor<D> source) {
  result.resize(source.shape());
}

}  // namespace rk::nn
