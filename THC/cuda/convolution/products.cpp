// Convolution as matrix products: one for each tap on views of the input, or a single one on a copy of its windows.
#include "THC/cuda/convolution/call.hpp"
#include "generic/engines/staging.hpp"

namespace rk::cuda::convolution {
namespace {

Index sitesOf(const Array& array) { return array.count() / array.size(Channels); }

// cuBLAS pads matrices to its tiles.
double costOfProducts(const Call& call, Index depth) {
  const auto padded = double(roundUp(call.output.size(Channels), 32) * roundUp(depth, 16));
  return cost::launch + cost::ofMultiplying(padded * double(sitesOf(call.output)), call.type());
}

namespace taps {

// The places of the padded input that the windows cover.
Dims coveredShape(const Call& call) {
  Dims shape = call.input.shape;
  for (int d = Z; d <= X; ++d) {
    const ConvolutionAxis& axis = call.axis[d - Z];
    shape[d] = (call.output.size(d) - 1) * axis.stride + (call.weight.size(d) - 1) * axis.dilation + 1;
  }
  return shape;
}

// Those places as a view, unless some are padding.
std::optional<Array> coveredPart(const Call& call, Array input) {
  const Dims shape = coveredShape(call);
  for (int d = Z; d <= X; ++d) {
    const Index first = -call.axis[d - Z].padding;
    if (first < 0 || first + shape[d] > input.size(d)) return {};
    input.narrowInPlace(d, first, shape[d]);
  }
  return input;
}

// Several taps suit a sequence whose channels are contiguous. Half would be rounded after each.
double costOf(const Call& call) {
  const bool isSequence = call.taps() == call.weight.size(X) && call.input.stride(Channels) == 1;
  const bool accumulates = call.pass != WeightGradient && call.taps() > 1;
  if (call.isUntied() || (call.taps() > 1 && !isSequence) || (accumulates && call.type() == ElementType::Half)) {
    return Algorithm::unsuitable;
  }
  const double moved = cost::ofMoving(call.input.count() + call.output.count(), call.type());
  const double padding = coveredPart(call, call.input) ? 0 : 3 * cost::launch + moved;
  return padding + double(call.taps()) * (cost::launch + costOfProducts(call, call.input.size(Channels)) + moved);
}

Index workspace(const Call& call) {
  return (elementCount(coveredShape(call)) + call.output.count()) * sizeOf(call.type());
}

// The input's places that one tap joins to the output's, as windows of one tap.
Array windowsAt(const Call& call, Array covered, Index tap) {
  for (int d = Z; d <= X; ++d) {
    const ConvolutionAxis& axis = call.axis[d - Z];
    covered.narrowInPlace(d, d == X ? tap * axis.dilation : 0, call.output.size(d), axis.stride);
    covered.unsqueezeInPlace(covered.rank());
  }
  return covered;
}

void runBackward(const Call& call) {
  const std::optional<Array> part = coveredPart(call, call.input);
  if (part && call.taps() == 1 && sameSizes(placesOf(call.input), placesOf(call.output))) {
    const Array addend = windowsAt(call, call.addend, 0);
    return call.multiply(windowsAt(call, *part, 0), call.weight, {call.alpha, call.beta, addend});
  }
  // Room for the input and for whatever the windows reach beyond it.
  Dims shape = coveredShape(call);
  for (int d = Z; d <= X; ++d) {
    const Index padding = call.axis[d - Z].padding;
    shape[d] = larger(shape[d], call.input.size(d) + padding) + larger(-padding, 0);
  }
  const bool inPlace = part && call.beta.real == 0;
  const Temp<Device> sums = inPlace ? Temp<Device>(call.input)
                                    : orderedLike(call.device(), call.input.strides, computeType(call.type()), shape);
  copy(sums, 0);
  Array covered = sums;
  Array inside = sums;
  for (int d = Z; d <= X; ++d) {
    const Index padding = call.axis[d - Z].padding;
    covered.narrowInPlace(d, larger(-padding, 0), sums.size(d) - larger(-padding, 0));
    inside.narrowInPlace(d, larger(padding, 0), call.input.size(d));
  }
  for (Index tap = 0; tap < call.taps(); ++tap) {
    const Array windows = windowsAt(call, covered, tap);
    call.multiply(windows, call.weight.narrow(X, tap, 1), Blend::onto(windows, call.alpha, tap > 0 ? 1 : 0));
  }
  if (!inPlace) addAddend(call.input, inside, call.blend());
}

void run(const Call& call) {
  if (call.pass == InputGradient) return runBackward(call);
  const std::optional<Array> part = coveredPart(call, call.input);
  const Temp<Device> covered =
      part ? Temp<Device>(*part) : orderedLike(call.device(), call.input.strides, call.type(), coveredShape(call));
  if (!part)
    copyPadded<Device>(covered, call.input,
                       {0, 0, 0, call.axis[0].padding, call.axis[1].padding, call.axis[2].padding});
  for (Index tap = 0; tap < call.taps(); ++tap) {
    const Array addend = call.pass == WeightGradient ? call.addend.narrow(X, tap, 1) : call.addend;
    const bool adds = call.pass == Output && tap > 0;
    call.multiply(windowsAt(call, covered, tap), call.weight.narrow(X, tap, 1),
                  adds ? Blend::onto(call.output, call.alpha) : Blend{call.alpha, call.beta, addend});
  }
}

}  // namespace taps

namespace unfolding {

// Folding adds columns up, so they are not rounded first.
ElementType columnType(const Call& call) { return call.pass == InputGradient ? computeType(call.type()) : call.type(); }

Index columnCount(const Call& call) { return sitesOf(call.output) * call.input.size(Channels) * call.taps(); }

double costOf(const Call& call) {
  const double columns = cost::ofMoving(columnCount(call), columnType(call));
  const double moved = cost::ofMoving(call.input.count() + 3 * call.output.count(), call.type());
  return 2 * cost::launch + 2 * columns + moved + costOfProducts(call, call.input.size(Channels) * call.taps());
}

Index workspace(const Call& call) { return columnCount(call) * sizeOf(columnType(call)); }

// The windows of a call's input as a matrix that is contiguous along whatever the input is.
class Columns {
 public:
  explicit Columns(const Call& call)
      : channels_(call.groups() * call.input.size(Channels)),
        channelsLast_(call.groups() == 1 && channels_ > 1 && call.input.stride(Channels) == 1),
        memory_(allocate(call)),
        windows_(arrange(call)) {}

  // Images x groups x channels x places x taps.
  const Array& windows() const { return windows_; }

  void unfold(const Call& call) const {
    Planes source = flattened(call.input);
    Planes columns = flattened(windows_);
    const int together = channelsTogether(call);
    for (Planes* planes : {&source, &columns}) {
      for (int* step : {&planes->image, &planes->step[0], &planes->step[1], &planes->step[2]}) *step /= together;
    }
    const Index channels = channels_ / together;
    const Sweep sweep = sweepOver(call.images(), channels, channelsLast_ ? channels : 1, 1, placesOf(call.output));
    start(call.device(), Unfolding{sweep, call.window(), source, columns, tapStep() / together},
          together * sizeOf(call.type()));
  }

  void fold(const Call& call) const {
    const Sweep sweep = sweepOver(call.images(), channels_, channelsLast_ ? channels_ : 1, 1, placesOf(call.input));
    const Target target{flattened(call.input), flattened(call.addend), 1, call.beta.real};
    start(call.device(), Gathering{sweep, call.window(), flattened(windows_), tapStep(), target, 1, 1, nullptr}, 1,
          windows_.type, call.type());
  }

 private:
  Temp<Device> allocate(const Call& call) const {
    const Index depth = channels_ * call.taps();
    const Index sites = sitesOf(call.output) / call.groups();
    const Index length = channelsLast_ ? depth : sites;
    require(depth * roundUp(sites, 8) < 1 << 30, "a kernel of {} is too large", call.weight.shape);
    Temp<Device> memory(call.device(), columnType(call), {channelsLast_ ? sites : depth, roundUp(length, 8)});
    memory.narrowInPlace(1, 0, length);
    return memory;
  }

  Array arrange(const Call& call) const {
    const Dims& out = call.output.shape;
    const Dims& kernel = call.weight.shape;
    const Index site = memory_.stride(channelsLast_ ? 0 : 1);
    const Index entry = memory_.stride(channelsLast_ ? 1 : 0);
    const Index places = out[Z] * out[Y] * out[X];
    const bool imagesLast = call.output.stride(Images) < call.output.stride(X) && out[X] > 1 && channelsLast_;
    const Index image = site * (imagesLast ? 1 : places);
    const Index place = site * (imagesLast ? out[Images] : 1);
    const Index channel = entry * (channelsLast_ ? 1 : call.taps());
    const Index tap = tapStep();
    return {call.device(),
            memory_.type,
            memory_.data,
            {out[Images], out[Groups], kernel[Channels], out[Z], out[Y], out[X], kernel[Z], kernel[Y], kernel[X]},
            {image, channel * kernel[Channels], channel, place * out[Y] * out[X], place * out[X], place,
             tap * kernel[Y] * kernel[X], tap * kernel[X], tap}};
  }

  int tapStep() const { return int(channelsLast_ ? channels_ : memory_.stride(0)); }

  // Every channel as a group of its own.
  static Planes flattened(const Array& array) {
    Planes planes = planesOf(array);
    if (array.size(Channels) > 1) planes.group = planes.channel;
    return planes;
  }

  // Contiguous channels move sixteen bytes at a time, where everything is aligned for that.
  int channelsTogether(const Call& call) const {
    const int together = int(16 / sizeOf(call.type()));
    bool fits = channelsLast_ && channels_ % together == 0 && reinterpret_cast<uintptr_t>(call.input.data) % 16 == 0;
    for (const int d : {Images, Z, Y, X}) fits &= call.input.size(d) == 1 || call.input.stride(d) % together == 0;
    return fits ? together : 1;
  }

  Index channels_;
  bool channelsLast_;
  Temp<Device> memory_;
  Array windows_;
};

// Halves move too slowly one at a time, so an input that is copied many times over is first given contiguous channels.
bool isWorthTransposing(const Call& call) {
  return call.type() == ElementType::Half && call.pass != InputGradient && call.groups() == 1 &&
         call.input.size(Channels) % 8 == 0 && call.input.stride(Channels) != 1 &&
         columnCount(call) >= 4 * call.input.count();
}

void run(const Call& call) {
  if (isWorthTransposing(call)) {
    const Temp<Device> input = orderedLike(call.device(), {5, 4, 0, 3, 2, 1}, call.type(), call.input.shape);
    copy(input, call.input);
    Call transposed = call;
    transposed.input = input;
    return run(transposed);
  }
  const Columns columns(call);
  if (call.pass == InputGradient) {
    call.multiply(columns.windows(), call.weight, {call.alpha});
    columns.fold(call);
  } else {
    columns.unfold(call);
    call.multiply(columns.windows(), call.weight, call.blend());
  }
}

}  // namespace unfolding
}  // namespace

constexpr Algorithm byTaps{taps::costOf, taps::workspace, taps::run};
constexpr Algorithm byUnfolding{unfolding::costOf, unfolding::workspace, unfolding::run};

}  // namespace rk::cuda::convolution
