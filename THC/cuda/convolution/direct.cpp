// Convolution by its formula, with a tile of sums in each thread's registers. It suits groups of few channels, for
// which matrix products would be thin and the copies that feed them would take most of the time.
#include <cmath>
#include <cstdlib>

#include "THC/cuda/convolution/call.hpp"
#include "THC/cuda/reduce.hpp"
#include "generic/engines/staging.hpp"

namespace rk::cuda::convolution {
namespace {

// Threads run along the groups if those are closer together in memory than the places.
Index lanesFor(const Call& call) {
  const Array& source = call.read();
  return std::abs(source.stride(Groups)) < std::abs(source.stride(X)) ? smaller(call.groups(), 32) : 1;
}

// How many threads keep the card busy.
Index enoughThreads(const Call& call) { return propertiesOf(call.device()).multiProcessorCount * Index{512}; }

// The counts of instructions are the compiler's. Operands come from the caches, not from shared memory, so each
// costs more than one of cuBLAS's.
double costOfThreads(const Call& call, Index threads, double instructions) {
  return 1.5 * instructions * double(larger(threads, enoughThreads(call)));
}

struct GatherPlan {
  int width = 1;
  Index tiles = 0;
  double cost = Algorithm::unsuitable;

  explicit GatherPlan(const Call& call) {
    const Array& made = call.made();
    const Index sites = ceilDiv(call.images(), Sweep::together) * call.groups() * elementCount(placesOf(made));
    double taps = 1;
    for (int a = 0; a < axes; ++a) {
      taps *= double(ceilDiv(call.weight.size(Z + a), call.pass == InputGradient ? call.axis[a].stride : 1));
    }
    for (const int candidate : Gathering::widths) {
      const Index count = ceilDiv(made.size(Channels), candidate);
      const auto channels = double(call.read().size(Channels));
      const double perTap =
          candidate == 1 ? 50 * channels : 45 * std::ceil(channels / 16) + channels * (22 + 4.25 * candidate);
      const double own = costOfThreads(call, sites * count, 270 + 55 * candidate + taps * perTap);
      if (own < cost) cost = own, width = candidate, tiles = count;
    }
    cost += 2 * cost::launch;
  }
};

void gather(const Call& call) {
  const GatherPlan plan(call);
  const Array ordered = call.weight.permute(call.pass == Output ? Dims{Z, Y, X, 2, 0, 1} : Dims{Z, Y, X, 1, 0, 2});
  const Temp<Device> weights(call.device(), computeType(call.type()), ordered.shape.with(5, plan.tiles * plan.width));
  copyPadded(weights, ordered, Dims::filled(ordered.rank(), 0));
  const Gathering job{sweepOver(call.images(), call.groups(), lanesFor(call), plan.tiles, placesOf(call.made())),
                      call.window(),
                      planesOf(call.read()),
                      0,
                      call.target(),
                      int(call.read().size(Channels)),
                      int(call.made().size(Channels)),
                      weights.data};
  start(call.device(), job, plan.width, call.type(), call.type());
}

struct CorrelationPlan {
  int width;
  Index entries, entryTiles, tiles, imagesTogether, slices;
  double cost;

  explicit CorrelationPlan(const Call& call)
      : width(Correlation::widths[call.output.size(Channels) == 1   ? 0
                                  : call.output.size(Channels) <= 4 ? 1
                                                                    : 2]),
        entries(call.input.size(Channels) * call.taps()),
        entryTiles(ceilDiv(entries, Correlation::entries)),
        tiles(entryTiles * ceilDiv(call.output.size(Channels), width)) {
    const Index places = elementCount(placesOf(call.output));
    const Index wanted = ceilDiv((width == 1 ? 4 : width == 4 ? 2 : 1) * enoughThreads(call), call.groups() * tiles);
    imagesTogether = larger(ceilDiv(call.images(), ceilDiv(wanted, places)), smaller(call.images(), 8));
    const Index shares = places * ceilDiv(call.images(), imagesTogether);
    const Index turns = ceilDiv(shares, wanted);
    slices = ceilDiv(shares, turns);
    const double instructions = 110 + 85 * width + double(turns) * (350 + double(imagesTogether) * (48 + 12 * width));
    cost = 4 * cost::launch + costOfThreads(call, call.groups() * tiles * slices, instructions) +
           2 * cost::ofMoving(slices * call.weight.count(), computeType(call.type()));
  }
};

void correlate(const Call& call) {
  const CorrelationPlan plan(call);
  const Index lanes = lanesFor(call);
  const ElementType type = computeType(call.type());
  const Dims shape{plan.slices, call.groups(), call.output.size(Channels), 1, 1, plan.entries};
  const Temp<Device> partial =
      orderedLike(call.device(), lanes > 1 ? Dims{3, 0, 2, 1, 1, 1} : Dims{0, 3, 2, 1, 1, 1}, type, shape);
  const Correlation job{sweepOver(1, call.groups(), lanes, plan.tiles, Dims{1, 1, plan.slices}),
                        call.window(),
                        planesOf(call.input),
                        planesOf(call.output),
                        volumeOf(placesOf(call.output)),
                        volumeOf(placesOf(call.weight)),
                        SmallDivisor(plan.entryTiles),
                        int(call.input.size(Channels)),
                        int(call.output.size(Channels)),
                        int(call.images()),
                        int(plan.imagesTogether),
                        planesOf(partial)};
  start(call.device(), job, plan.width, call.type());

  const Temp<Device> sums = orderedLike(call.device(), partial.strides, type, shape.with(0, 1));
  const auto finish = [&]<class T>(T alpha) {
    reduce(ops::Sum<T>{}, {sums}, partial);
    if (call.beta.real == 1) return map(ops::AddScaled<T>{}, call.weight, call.addend, alpha, sums);
    map(ops::Multiply<T>{}, sums, sums, alpha);
    addAddend(call.weight, sums, call.blend());
  };
  type == ElementType::Double ? finish(call.alpha.real) : finish(call.alpha.as<float>());
}

double costOf(const Call& call) {
  if (!call.hasSmallWeight()) return Algorithm::unsuitable;
  const double moved = cost::ofMoving(call.input.count() + call.output.count(), call.type());
  return std::max(moved, call.pass == WeightGradient ? CorrelationPlan(call).cost : GatherPlan(call).cost);
}

}  // namespace

constexpr Algorithm direct{costOf, [](const Call&) { return Index{0}; },
                           [](const Call& call) { call.pass == WeightGradient ? correlate(call) : gather(call); }};

}  // namespace rk::cuda::convolution
