// The softmaxes, batch normalisation and local response normalisation. C is the type to compute in.
#pragma once

#include "generic/engines/groups.hpp"
#include "generic/engines/output.hpp"
#include "generic/engines/reduce.hpp"
#include "generic/nn/checks.hpp"
#include "generic/ops/normalization.hpp"

namespace rk::nn {

// How many elements follow one index of dimension d.
inline Index elementsAfter(Sizes shape, int d) { return larger(1, elementCount(shape.subspan(d + 1))); }

// Tensors of two or four dimensions are batches, and the classes come next.
template <class Op, class D, class... Others>
void overClasses(const Op& op, AnyTensor<D> result, const View<D>& first, const Others&... others) {
  require(first.rank() >= 1 && first.rank() <= 4, "1D, 2D, 3D or 4D tensor expected, but got {}", first.shape);
  const int classes = first.rank() % 2 == 0 ? 1 : 0;
  const GroupShape groups{classes == 1 ? first.size(0) : 1, first.size(classes), elementsAfter(first.shape, classes),
                          1};
  const Output<D> out(result, first.shape, {first, others...});
  forGroups(op, result.device, groups, out, {first, others...});
  out.commit();
}

template <class Op, class D>
void softMaxForward(AnyTensor<D> input, AnyTensor<D> output) {
  overClasses(Op{}, output, input.view());
}

template <class Op, class D>
void softMaxBackward(AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> output) {
  requireShape("gradOutput", gradOutput, output.shape());
  overClasses(Op{}, gradInput, output.view(), gradOutput.view());
}

template <class D>
GroupShape channelsOf(AnyTensor<D> input) {
  require(input.rank() >= 2, "input should have a batch and channels, but is {}", input.shape());
  return {1, input.size(0), input.size(1), elementsAfter(input.shape(), 1)};
}

template <class D>
Operand perChannel(const char* name, const std::optional<AnyTensor<D>>& values, const GroupShape& channels) {
  if (!values) return absent;
  requireCount(name, *values, channels.groups);
  return *values;
}

template <class D, class C>
void batchNormForward(AnyTensor<D> input, AnyTensor<D> output, Maybe<D> weight, Maybe<D> bias, Maybe<D> runningMean,
                      Maybe<D> runningVariance, Maybe<D> savedMean, Maybe<D> savedScale, bool train, C momentum,
                      C eps) {
  const GroupShape channels = channelsOf(input);
  require(train || (runningMean && runningVariance), "evaluation needs running_mean and running_var");
  for (const Maybe<D>& saved : {savedMean, savedScale}) {
    if (saved && saved->count() != channels.groups) saved->resize({channels.groups});
  }
  const Operand gain = perChannel("weight", weight, channels);
  const Operand shift = perChannel("bias", bias, channels);
  const Operand mean = perChannel("running_mean", runningMean, channels);
  const Operand variance = perChannel("running_var", runningVariance, channels);
  const View<D> x = input.view();
  const Output<D> out(output, x.shape, {x, gain, shift, mean, variance});
  const ops::BatchNorm<C> program{{}, train, momentum, eps};
  if (train) {
    forGroups(
        program, x.device, channels, out, {x}, {gain, shift},
        {mean, variance, perChannel("save_mean", savedMean, channels), perChannel("save_std", savedScale, channels)});
  } else {
    forGroups(program, x.device, channels, out, {x}, {gain, shift, mean, variance});
  }
  out.commit();
}

template <class D, class C>
void batchNormBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, Maybe<D> gradInput, Maybe<D> gradWeight,
                       Maybe<D> gradBias, Maybe<D> weight, Maybe<D> runningMean, Maybe<D> runningVariance,
                       Maybe<D> savedMean, Maybe<D> savedScale, bool train, C scale, C eps) {
  const GroupShape channels = channelsOf(input);
  requireShape("gradOutput", gradOutput, input.shape());
  const Operand gain = perChannel("weight", weight, channels);
  const Operand mean = perChannel(train ? "save_mean" : "running_mean", train ? savedMean : runningMean, channels);
  const Operand spread = perChannel(train ? "save_std" : "running_var", train ? savedScale : runningVariance, channels);
  require(mean.data && spread.data, "the statistics of the forward pass must not be null");
  const Operand gradGain = perChannel("gradWeight", gradWeight, channels);
  const Operand gradShift = perChannel("gradBias", gradBias, channels);
  const View<D> x = input.view();
  const View<D> dy = gradOutput.view();
  const auto run = [&](const Operand& result) {
    forGroups(ops::BatchNormGradient<C>{{}, train, scale, eps}, x.device, channels, result, {x, dy},
              {gain, mean, spread}, {gradGain, gradShift});
  };
  if (!gradInput) return run(absent);
  const Output<D> out(*gradInput, x.shape, {x, dy, gain, mean, spread, gradGain, gradShift});
  run(out);
  out.commit();
}

// Reduces each channel of an image or a batch of them with the `before` channels below it and the `after` above.
template <class Reducer, class D>
void reduceNeighbours(const Reducer& reducer, const View<D>& result, const View<D>& source, Index before, Index after) {
  const int d = source.rank() - 3;
  const Index channels = source.size(d);
  const Index whole = channels - before - after;
  if (whole > 0) {
    reduce(reducer, {result.narrow(d, before, whole).unsqueeze(source.rank())},
           source.unfold(d, before + 1 + after, 1));
  }
  for (Index c = 0; c < channels; ++c) {
    if (c >= before && c < before + whole) continue;
    const Index first = larger(0, c - before);
    reduce(reducer, {result.narrow(d, c, 1)}, source.narrow(d, first, smaller(channels, c + after + 1) - first));
  }
}

template <class D, class C>
void responseForward(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> scale, int size, C alpha, C beta, C k) {
  requireRank("input", input, 3, 4);
  requirePositive("size", size);
  const View<D> x = input.view();
  const Output<D> scales(scale, x.shape, {x});
  const Output<D> out(output, x.shape, {x, scales});
  reduceNeighbours(ops::ResponseScale<C>{{}, alpha / size, k}, scales, x, (size - 1) / 2, size / 2);
  map(ops::Response<C>{}, out, x, scales, beta);
  scales.commit();
  out.commit();
}

template <class D, class C>
void responseBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> scale,
                      AnyTensor<D> output, int size, C alpha, C beta) {
  requireRank("input", input, 3, 4);
  requirePositive("size", size);
  requireShape("gradOutput", gradOutput, input.shape());
  requireCount("scale", scale, input.count());
  requireCount("output", output, input.count());
  const Temp<D> share(input.device, typeOf<C>, input.shape());
  const Temp<D> shares(input.device, typeOf<C>, input.shape());
  map(ops::ResponseShare<C>{}, share, output, gradOutput, scale);
  reduceNeighbours(ops::ResponseShares<C>{}, shares, share, size / 2, (size - 1) / 2);
  mapInto(ops::ResponseSlope<C>{}, gradInput, input, gradOutput, scale, shares, beta, C(2 * alpha * beta / size));
}

}  // namespace rk::nn
