// Picks the algorithm for a convolution, and cuts the work into pieces whose workspace is bounded.
#include <cstdlib>
#include <numeric>

#include "THC/cuda/convolution/call.hpp"
#include "generic/engines/staging.hpp"

namespace rk::cuda::convolution {

Planes planesOf(const Array& array) {
  const auto step = [&](int d) { return int(array.stride(d)); };
  return {array.data, step(Images), step(Groups), step(Channels), {step(Z), step(Y), step(X)}};
}

Volume volumeOf(Sizes sizes) { return {{SmallDivisor(sizes[0]), SmallDivisor(sizes[1]), SmallDivisor(sizes[2])}}; }

Sweep sweepOver(Index images, Index groups, Index lanes, Index tiles, Sizes places) {
  return {SmallDivisor(lanes), volumeOf(places), SmallDivisor(tiles), SmallDivisor(ceilDiv(groups, lanes)),
          int(groups),         int(images)};
}

Target Call::target() const { return {planesOf(result()), planesOf(addend), alpha.real, beta.real}; }

Window Call::window() const {
  Window window;
  for (int a = 0; a < axes; ++a) {
    const Index common = std::gcd(axis[a].stride, axis[a].dilation);
    const Index taps = weight.size(Z + a);
    const bool backward = pass == InputGradient;
    window.reach[a] = {SmallDivisor(axis[a].stride),
                       int(axis[a].padding),
                       int(axis[a].dilation),
                       int(taps),
                       backward ? int(smaller(axis[a].stride / common, taps)) : 1,
                       int(backward ? -axis[a].dilation / common : axis[a].dilation),
                       int(read().size(Z + a))};
  }
  return window;
}

void Call::multiply(const Array& windows, const Array& weights, const Blend& blend) const {
  switch (pass) {
    case Output:
      return contract(isUntied() ? "gocuvwzyx,ngczyxuvw->ngozyx" : "gocuvw,ngczyxuvw->ngozyx", output, weights, windows,
                      blend);
    case InputGradient:
      return contract(isUntied() ? "gocuvwzyx,ngozyx->ngczyxuvw" : "gocuvw,ngozyx->ngczyxuvw", windows, weights, output,
                      blend);
    case WeightGradient:
      return contract(isUntied() ? "ngozyx,ngczyxuvw->gocuvwzyx" : "ngozyx,ngczyxuvw->gocuvw", weights, output, windows,
                      blend);
  }
}

namespace {

// Splits off the groups, and adds spatial axes in front until there are three.
Array arranged(const Array& given, bool isWeight, int givenAxes, Index groups) {
  Array array = given.split(isWeight ? 0 : 1, groups);
  const bool hasPlaces = array.rank() > Z + givenAxes;
  for (int a = givenAxes; a < axes; ++a) {
    if (hasPlaces) array.unsqueezeInPlace(Z + a);
    array.unsqueezeInPlace(Z);
  }
  return array;
}

// Without strides, the input gradient is the output of a convolution with the kernels reversed.
std::optional<Call> asOutput(const Call& call) {
  if (call.pass != InputGradient || call.isUntied()) return {};
  Call reversed{Output, {}, call.input, call.output, call.weight.transpose(1, 2), call.alpha, call.beta, call.addend};
  for (int a = 0; a < axes; ++a) {
    const auto [stride, padding, dilation] = call.axis[a];
    if (stride > 1) return {};
    reversed.axis[a] = {1, (call.weight.size(Z + a) - 1) * dilation - padding, dilation};
    reversed.weight.flipInPlace(Z + a);
  }
  return reversed;
}

Index spanOf(const Call& call, int d) { return (call.weight.size(d) - 1) * call.axis[d - Z].dilation; }

// The part of a call that concerns some images, or some places on the side that is made.
Call pieceOf(Call call, int d, Index first, Index count) {
  if (call.pass != WeightGradient) {
    call.addend.narrowInPlace(d, first, count);
  } else if (first > 0) {
    call.beta = 1, call.addend = call.weight;
  }
  const bool backward = call.pass == InputGradient;
  Array& read = backward ? call.output : call.input;
  (backward ? call.input : call.output).narrowInPlace(d, first, count);
  if (d == Images) {
    read.narrowInPlace(d, first, count);
    return call;
  }
  // At least one place is read, though no window may reach it.
  ConvolutionAxis& axis = call.axis[d - Z];
  axis.padding += backward ? first : -first * axis.stride;
  const Index lowest = backward ? (axis.padding - spanOf(call, d)) / axis.stride : -axis.padding;
  const Index highest =
      backward ? (axis.padding + count - 1) / axis.stride : lowest + (count - 1) * axis.stride + spanOf(call, d);
  const Index from = std::clamp<Index>(lowest, 0, read.size(d) - 1);
  read.narrowInPlace(d, from, std::clamp(highest, from, read.size(d) - 1) + 1 - from);
  axis.padding += backward ? -from * axis.stride : from;
  return call;
}

void runPiece(Call call, const Algorithm& algorithm, const Limits& limits) {
  constexpr Index most = 1 << 29;
  for (int d = Z; d <= X; ++d) {
    ConvolutionAxis& axis = call.axis[d - Z];
    if (call.output.size(d) == 1) axis.stride = 1;
    if (call.weight.size(d) == 1) axis.dilation = 1;
    require(std::abs(axis.padding) < most && spanOf(call, d) < most && call.output.size(d) - 1 <= most / axis.stride,
            "the padding, stride or dilation of a convolution is too large");
  }
  require(larger(call.input.count(), call.output.count()) <= most, "a window of {} is too large", call.input.shape);

  const auto compacted = [&](Array& array) {
    const ByteRange range = extentOf(array);
    const bool isSpread = (range.end - range.begin) / sizeOf(array.type) > 4 * larger(limits.elements, array.count());
    Temp<Device> compact = isSpread ? copyOf(array) : Temp<Device>(array);
    array = compact;
    return compact;
  };
  const Array result = call.result();
  const Temp<Device> held[] = {compacted(call.output), compacted(call.input), compacted(call.weight),
                               compacted(call.addend)};
  algorithm.run(call);
  if (call.result().data != result.data) copy(result, call.result());
}

void runInPieces(const Call& call, const Algorithm& algorithm, const Limits& limits) {
  int d = call.images() > 1 ? Images : Z;
  while (d < X && call.made().size(d) == 1) ++d;
  const Index size = call.made().size(d);
  const Index pieces = larger(ceilDiv(algorithm.workspace(call), limits.workspace),
                              ceilDiv(larger(call.input.count(), call.output.count()), limits.elements));
  // Untied weights are larger than the workspace of one image.
  if (pieces <= 1 || size == 1 || (d != Images && call.isUntied())) return runPiece(call, algorithm, limits);

  if (call.pass == WeightGradient && call.weight.type == ElementType::Half) {  // round once, not once for each piece
    const Temp<Device> sums = orderedLike(call.device(), call.weight.strides, ElementType::Float, call.weight.shape);
    Call wide = call;
    wide.weight = wide.addend = sums, wide.beta = 0;
    runInPieces(wide, algorithm, limits);
    return addAddend(call.weight, sums, call.blend());
  }
  const Index step = ceilDiv(size, pieces);
  for (Index first = 0; first < size; first += step) {
    runInPieces(pieceOf(call, d, first, smaller(step, size - first)), algorithm, limits);
  }
}

}  // namespace

Call callOf(ConvolutionPass pass, const ConvolutionGeometry& geometry, const Array& output, const Array& input,
            const Array& weight, const Blend& blend) {
  const int given = input.rank() - 2;
  const auto arrange = [&](const Array& array, bool isWeight) {
    return arranged(array, isWeight, given, geometry.groups);
  };
  Call call{pass,       {},    arrange(output, false), arrange(input, false), arrange(weight, true), blend.alpha,
            blend.beta, output};
  call.addend = blend.hasAddend() ? arrange({output.device, blend.addend}, pass == WeightGradient) : call.result();
  std::copy_n(geometry.axis, given, call.axis + axes - given);

  return call;
}

bool runCheapest(const Call& call, std::initializer_list<const Algorithm*> algorithms, Limits limits) {
  const std::optional<Call> reversed = asOutput(call);
  const Call* chosen = nullptr;
  const Algorithm* cheapest = nullptr;
  double least = Algorithm::unsuitable;
  for (const Call* form : {&call, reversed ? &*reversed : nullptr}) {
    for (const Algorithm* algorithm : algorithms) {
      const double cost = form ? algorithm->cost(*form) : Algorithm::unsuitable;
      if (cost < least) least = cost, chosen = form, cheapest = algorithm;
    }
  }
  if (chosen) runInPieces(*chosen, *cheapest, limits);
  return chosen != nullptr;
}

}  // namespace rk::cuda::convolution

namespace rk::cuda {

void runConvolution(Device device, ConvolutionPass pass, const ConvolutionGeometry& geometry,
                    const View<Device>& output, const View<Device>& input, const View<Device>& weight,
                    const Blend& blend) {
  using namespace convolution;
  const Index workspace = smaller(Index(propertiesOf(device).totalGlobalMem / 128), Index{1} << 30);
  runCheapest(callOf(pass, geometry, output, input, weight, blend), {&byTaps, &byUnfolding, &direct, &winograd},
              {workspace});
}

void runPaddedCopy(Device, const View<Device>& result, const View<Device>& source, const Dims& before) {
  padWhole(result, source, before);
}

}  // namespace rk::cuda
