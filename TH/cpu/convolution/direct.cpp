// A convolution is a contraction with a view of overlapping windows. Nothing is unfolded: the only copy
// is a zero-padded one, of a bounded part of the batch, and only where there is padding.
#include <bit>
#include <cmath>
#include <numeric>
#include <string>

#include "TH/cpu/convolution/call.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

constexpr Index mostPaddedBytes = Index{16} << 20;

class Direct {
 public:
  explicit Direct(const ConvolutionCall& call)
      : call_(call), axes_(call.axes()), weight_(call.weight.split(0, call.geometry.groups)) {
    const std::string positions = std::string("xyz", axes_);
    const std::string taps = std::string("uvw", axes_);
    outputLetters_ = "ngo" + positions;
    windowLetters_ = "ngc" + positions + taps;
    weightLetters_ = "goc" + taps + (call_.isUntied() ? positions : "");
  }

  void forward(const Array& output, const Array& input, const Array& addend) const {
    forEachPart(input, output, [&](Index first, Index count, const Array& windows) {
      contract(windowLetters_ + "," + weightLetters_ + "->" + outputLetters_, grouped(output.narrow(0, first, count)),
               windows, weight_, call_.blendOnto(grouped(addend.narrow(0, first, count))));
    });
  }

  void weightGradient(const Array& gradOutput, const Array& input, const Array& addend) const {
    forEachPart(input, gradOutput, [&](Index first, Index count, const Array& windows) {
      contract(
          windowLetters_ + "," + outputLetters_ + "->" + weightLetters_, weight_, windows,
          grouped(gradOutput.narrow(0, first, count)),
          first == 0 ? call_.blendOnto(addend.split(0, call_.geometry.groups)) : Blend::onto(weight_, call_.alpha));
    });
  }

  void inputGradient(const Array& gradOutput, const Array& gradInput, const Array& addend) const {
    // Gathering multiplies the weights by zeros around gradOutput, which gives NaN if a weight is not finite.
    if (call_.isUntied() || scatterIsCheaper() || !weightIsFinite()) {
      scatter(gradOutput, gradInput, addend);
    } else {
      gather(gradOutput, gradInput, addend);
    }
  }

 private:
  const ConvolutionAxis& axis(int a) const { return call_.geometry.axis[a]; }
  Index taps(int a) const { return weight_.size(3 + a); }
  Array grouped(const Array& array) const { return array.split(1, call_.geometry.groups); }

  // Gathering wastes work on those zeros, and on tiles of few rows. Scattering writes after every short sum,
  // in runs of one row of the kernel.
  bool scatterIsCheaper() const {
    const Index channels = weight_.size(2);
    double gathering = std::max(1.0, 3.0 / double(channels));
    for (int a = 0; a < axes_; ++a) {
      gathering *= double(call_.input.size(firstAxis + a)) / double(call_.output.size(firstAxis + a) * axis(a).stride);
    }
    const Index run = channels * taps(axes_ - 1);
    const Index lanes = maxVectorBytes / sizeOf(weight_.type);
    return (1.1 + 12.0 / double(weight_.size(1))) * double(roundUp(run, lanes)) / double(run) < gathering;
  }

  bool weightIsFinite() const {
    double total = 0;
    if (weight_.type != ElementType::Long) sumInto(operandOf(total), weight_);
    return std::isfinite(total);
  }

  // The spatial sizes that the windows of `output` cover, in the shape of `input`.
  Dims coveredShape(const Array& input, const Array& output) const {
    Dims shape = input.shape;
    for (int a = 0; a < axes_; ++a) {
      shape[firstAxis + a] = (output.size(firstAxis + a) - 1) * axis(a).stride + (taps(a) - 1) * axis(a).dilation + 1;
    }
    return shape;
  }

  Dims padding() const {
    Dims before{0, 0};
    for (int a = 0; a < axes_; ++a) before.append(axis(a).padding);
    return before;
  }

  Array windowsOf(const Array& covered) const {
    Array windows = grouped(covered);
    for (int a = 0; a < axes_; ++a) windows.unfoldInPlace(3 + a, taps(a), axis(a).stride, axis(a).dilation);
    return windows;
  }

  // Calls body(first, count, padded) on parts of the batch, where `padded` has `shape` and starts `before` the source.
  template <class Body>
  void forEachPadded(const Array& source, const Dims& shape, const Dims& before, const Body& body) const {
    Array inside = source;
    bool fits = true;
    for (int d = firstAxis; d < shape.rank(); ++d) {
      fits &= before[d] <= 0 && shape[d] - before[d] <= source.size(d);
      inside.narrowInPlace(d, -before[d], shape[d]);
    }
    const Index batch = source.size(0);
    if (fits) return body(0, batch, inside);
    const Index parts = smaller(batch, ceilDiv(elementCount(shape) * sizeOf(source.type), mostPaddedBytes));
    for (Index part = 0; part < parts; ++part) {
      const Index first = batch * part / parts;
      const Index count = batch * (part + 1) / parts - first;
      const Temp<Cpu> padded = orderedLike(source.strides, source.type, shape.with(0, count));
      copyPadded(padded, source.narrow(0, first, count), before);
      body(first, count, padded);
    }
  }

  template <class Body>
  void forEachPart(const Array& input, const Array& output, const Body& body) const {
    forEachPadded(input, coveredShape(input, output), padding(),
                  [&](Index first, Index count, const Array& covered) { body(first, count, windowsOf(covered)); });
  }

  // Input positions that are equal modulo the stride are reached by the same taps, so each such phase
  // is a plain convolution of gradOutput.
  void gather(const Array& gradOutput, const Array& gradInput, const Array& addend) const {
    Dims shape = gradOutput.shape;
    Dims before{0, 0};
    Index phases = 1;
    for (int a = 0; a < axes_; ++a) {
      const auto [stride, pad, dilation] = axis(a);
      const Index lowest = -floorDiv((taps(a) - 1) * dilation - pad, stride);
      before.append(-lowest);
      shape[firstAxis + a] = larger(1, floorDiv(gradInput.size(firstAxis + a) - 1 + pad, stride) - lowest + 1);
      phases *= smaller(stride, gradInput.size(firstAxis + a));
    }
    const std::string letters =
        "ngo" + windowLetters_.substr(3) + "," + weightLetters_ + "->" + windowLetters_.substr(0, 3 + axes_);
    forEachPadded(gradOutput, shape, before, [&](Index first, Index count, const Array& padded) {
      for (Index phase = 0; phase < phases; ++phase) {
        Array result = grouped(gradInput.narrow(0, first, count));
        Array added = grouped(addend.narrow(0, first, count));
        Array windows = grouped(padded);
        Array weight = weight_;
        for (Index a = 0, rest = phase; a < axes_; ++a) {
          const int d = int(3 + a);
          const auto [stride, pad, dilation] = axis(int(a));
          const Index residues = smaller(stride, result.size(d));
          const Index residue = rest % residues;
          rest /= residues;
          const Index positions = ceilDiv(result.size(d) - residue, stride);
          const Index tapStep = stride / std::gcd(stride, dilation);
          Index tap = 0;
          while (tap < weight.size(d) && (residue + pad - tap * dilation) % stride != 0) ++tap;
          result.narrowInPlace(d, residue, positions, stride);
          added.narrowInPlace(d, residue, positions, stride);
          weight.narrowInPlace(d, tap, ceilDiv(weight.size(d) - tap, tapStep), tapStep);
          windows.shape.append(weight.size(d));
          windows.strides.append(-windows.stride(d) * (tapStep * dilation / stride));
          windows.narrowInPlace(d, (residue + pad - tap * dilation) / stride + before[d - 1], positions);
        }
        contract(letters, result, windows, weight, call_.blendOnto(added));
      }
    });
  }

  // Adds each output's share into its window, in a buffer that has the channels innermost.
  void scatter(const Array& gradOutput, const Array& gradInput, const Array& addend) const {
    const Dims shape = coveredShape(gradInput, gradOutput);
    const Dims order = contiguousStrides(shape).with(1, 0);
    Dims after = padding();
    for (int d = firstAxis; d < after.rank(); ++d) after[d] = -after[d];
    const Temp<Cpu> weight =
        call_.isUntied() ? Temp<Cpu>(weight_)
                         : orderedLike(contiguousStrides(weight_.shape).with(2, 0), weight_.type, weight_.shape);
    if (weight.ownsMemory()) copy(weight, weight_);

    const Index batch = shape[0];
    const Index itemBytes = elementCount(shape) / batch * sizeOf(gradInput.type);
    // Parts are large enough to repay packing the weights, and divide the batch by its shape alone.
    const Index perPart = ceilDiv(
        batch, Index(std::bit_ceil(size_t(ceilDiv(batch * itemBytes, larger(cachedBytes, bytesOf(weight) / 2))))));
    parallelFor(ceilDiv(batch, perPart), parallelGrain, [&](Index begin, Index end) {
      for (Index first = begin * perPart; first < smaller(batch, end * perPart); first += perPart) {
        const Index count = smaller(perPart, batch - first);
        const Temp<Cpu> covered = orderedLike(order, gradInput.type, shape.with(0, count));
        const Array windows = windowsOf(covered);
        copy(covered, 0);
        contract(outputLetters_ + "," + weightLetters_ + "->" + windowLetters_, windows,
                 grouped(gradOutput.narrow(0, first, count)), weight, Blend::onto(windows));
        const Array result = gradInput.narrow(0, first, count);
        forEachPadded(covered, result.shape, after, [&](Index from, Index items, const Array& sums) {
          blendInto(result.narrow(0, from, items), sums, call_.blendOnto(addend.narrow(0, first + from, items)));
        });
      }
    });
  }

  const ConvolutionCall& call_;
  int axes_;
  Array weight_;  // group x output x input x taps ...
  std::string outputLetters_, windowLetters_, weightLetters_;
};

}  // namespace

void runDirect(const ConvolutionCall& call) {
  const Direct direct(call);
  switch (call.pass) {
    case ConvolutionPass::Output: return direct.forward(call.output, call.input, call.addend);
    case ConvolutionPass::InputGradient: return direct.inputGradient(call.output, call.input, call.addend);
    case ConvolutionPass::WeightGradient: return direct.weightGradient(call.output, call.input, call.addend);
  }
}

}  // namespace rk::cpu
