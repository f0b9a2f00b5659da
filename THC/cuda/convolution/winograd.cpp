// Winograd's method (Lavin and Gray, 2016): transform tiles of both factors, multiply them point by point as one batch
// of matrices, and transform back. A tile whose result is not finite is redone directly, by the thread that finds it.
#include "THC/cuda/convolution/call.hpp"

namespace rk::cuda::convolution {
namespace {

using enum Tiling::Step;

Dims gridOf(const Call& call) {
  return {call.output.size(Z), ceilDiv(call.output.size(Y), Tiling::side), ceilDiv(call.output.size(X), Tiling::side)};
}

// A round number, so that matrices are aligned and a sum over the tiles can be cut into equal parts.
Index tileCount(const Call& call) {
  const Index count = call.images() * elementCount(gridOf(call));
  return roundUp(count, count < 4096 ? 8 : 256);
}

Index depthOf(const Call& call) { return call.input.size(Channels) * call.weight.size(Z); }

Index pointCount(const Call& call) {
  return Tiling::points * tileCount(call) * (depthOf(call) + call.output.size(Channels));
}

// Half has too few digits for the transformed values.
double costOf(const Call& call) {
  for (const int d : {Y, X}) {
    const ConvolutionAxis& axis = call.axis[d - Z];
    if (call.weight.size(d) != Tiling::taps || axis.stride > 1 || axis.dilation > 1) return Algorithm::unsuitable;
  }
  if (call.pass == InputGradient || call.type() == ElementType::Half || call.groups() > 1 || !call.hasSmallWeight()) {
    return Algorithm::unsuitable;
  }
  const Index weights = Tiling::points * roundUp(call.output.size(Channels), 32) * roundUp(depthOf(call), 16);
  const Index moved = 2 * (pointCount(call) + weights) + call.input.count() + call.output.count();
  return 4 * cost::launch + cost::ofMoving(moved, call.type()) + double(weights) * double(roundUp(tileCount(call), 32));
}

void run(const Call& call) {
  const Index tiles = tileCount(call);
  const Index depth = depthOf(call);
  const Index channels = call.output.size(Channels);
  const Tiling job{call.window(),
                   planesOf(call.input),
                   planesOf(call.output),
                   planesOf(call.weight.transpose()),
                   call.pass == Output ? call.target()
                                       : Target{planesOf(call.weight.transpose()), planesOf(call.addend.transpose()),
                                                call.alpha.real, call.beta.real},
                   volumeOf(gridOf(call)),
                   SmallDivisor(tiles),
                   SmallDivisor(depth),
                   SmallDivisor(call.weight.size(Z)),
                   int(call.images()),
                   int(call.output.size(Y)),
                   int(call.output.size(X))};
  const Temp<Device> input(call.device(), call.type(), {depth, Tiling::points, tiles});
  const Temp<Device> output(call.device(), call.type(), {channels, Tiling::points, tiles});
  const Temp<Device> weight(call.device(), call.type(), {channels, Tiling::points, depth});
  start(call.device(), job, FromInput, input);
  if (call.pass == Output) {
    start(call.device(), job, FromWeight, weight);
    contract("opc,cpt->opt", output, weight, input);
    start(call.device(), job, ToOutput, output);
  } else {
    start(call.device(), job, FromOutput, output);
    contract("opt,cpt->opc", weight, output, input);
    start(call.device(), job, ToWeight, weight);
  }
}

}  // namespace

constexpr Algorithm winograd{costOf, [](const Call& call) { return pointCount(call) * sizeOf(call.type()); }, run};

}  // namespace rk::cuda::convolution
