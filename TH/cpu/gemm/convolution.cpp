// A convolution is a contraction with a view of overlapping windows. Nothing is unfolded: the only copy
// is a zero-padded one, of a bounded part of the batch, and only where there is padding.
#include <bit>
#include <cmath>
#include <numeric>
#include <string>

#include "TH/cpu/contract.hpp"
#include "TH/cpu/gemm/blending.hpp"
#include "TH/cpu/gemm/stencil.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

using Array = View<Cpu>;
constexpr int firstAxis = 2;  // after the batch and the channels

constexpr Index mostPaddedBytes = Index{16} << 20;
// What one thread works on at a time, so that it stays in its cache between passes.
constexpr Index cachedBytes = Index{256} << 10;

Index floorDiv(Index a, Index b) { return a / b - (a % b < 0 ? 1 : 0); }

Index bytesOf(const Layout& layout) { return layout.count() * sizeOf(layout.type); }

// A temporary whose dimensions lie in memory in the order of `strides`, largest outermost.
Temp<Cpu> orderedLike(const Dims& strides, ElementType type, const Dims& shape) {
  Temp<Cpu> block({}, type, shape);
  for (int d = 0; d < shape.rank(); ++d) {
    block.strides[d] = 1;
    for (int other = 0; other < shape.rank(); ++other) {
      const Index own = std::abs(strides[d]);
      if (std::pair(std::abs(strides[other]), -other) < std::pair(own, -d)) block.strides[d] *= shape[other];
    }
  }
  return block;
}

Blend narrowed(const Blend& blend, const Array& addend) { return {blend.alpha, blend.beta, addend}; }

class Convolution {
 public:
  Convolution(const ConvolutionGeometry& geometry, const Array& weight, int axes)
      : geometry_(geometry),
        axes_(axes),
        untied_(weight.rank() > firstAxis + axes),
        weight_(weight.split(0, geometry.groups)) {
    const std::string positions = std::string("xyz", axes);
    const std::string taps = std::string("uvw", axes);
    outputLetters_ = "ngo" + positions;
    windowLetters_ = "ngc" + positions + taps;
    weightLetters_ = "goc" + taps + (untied_ ? positions : "");
  }

  void forward(const Array& output, const Array& input, const Blend& blend, const Array& addend) const {
    forEachPart(input, output, [&](Index first, Index count, const Array& windows) {
      contract(windowLetters_ + "," + weightLetters_ + "->" + outputLetters_, grouped(output.narrow(0, first, count)),
               windows, weight_, narrowed(blend, grouped(addend.narrow(0, first, count))));
    });
  }

  void weightGradient(const Array& gradOutput, const Array& input, const Blend& blend, const Array& addend) const {
    forEachPart(input, gradOutput, [&](Index first, Index count, const Array& windows) {
      contract(windowLetters_ + "," + outputLetters_ + "->" + weightLetters_, weight_, windows,
               grouped(gradOutput.narrow(0, first, count)),
               first == 0 ? narrowed(blend, addend.split(0, geometry_.groups)) : Blend::onto(weight_, blend.alpha));
    });
  }

  void inputGradient(const Array& gradOutput, const Array& gradInput, const Blend& blend, const Array& addend) const {
    // Gathering multiplies the weights by zeros around gradOutput: wasted work, and NaN if a weight is not finite.
    constexpr double mostWaste = 1.3;
    double waste = 1;
    for (int a = 0; a < axes_; ++a) {
      waste *= double(gradInput.size(firstAxis + a)) / double(gradOutput.size(firstAxis + a) * axis(a).stride);
    }
    if (untied_ || (waste > mostWaste && !isDepthwise()) || !weightIsFinite()) {
      scatter(gradOutput, gradInput, blend, addend);
    } else {
      gather(gradOutput, gradInput, blend, addend);
    }
  }

  // With so few channels to a group, vectors must run along the last axis, which should then be contiguous.
  bool isDepthwise() const { return geometry_.groups > 1 && weight_.size(1) * weight_.size(2) <= 4; }

 private:
  const ConvolutionAxis& axis(int a) const { return geometry_.axis[a]; }
  Index taps(int a) const { return weight_.size(3 + a); }
  Array grouped(const Array& array) const { return array.split(1, geometry_.groups); }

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
  void gather(const Array& gradOutput, const Array& gradInput, const Blend& blend, const Array& addend) const {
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
        contract(letters, result, windows, weight, narrowed(blend, added));
      }
    });
  }

  // Adds each output's share into its window, in a buffer that has the channels innermost.
  void scatter(const Array& gradOutput, const Array& gradInput, const Blend& blend, const Array& addend) const {
    const Dims shape = coveredShape(gradInput, gradOutput);
    const Dims order = contiguousStrides(shape).with(1, 0);
    Dims after = padding();
    for (int d = firstAxis; d < after.rank(); ++d) after[d] = -after[d];
    const Temp<Cpu> weight =
        untied_ ? Temp<Cpu>(weight_)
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
          blendInto(result.narrow(0, from, items), sums, narrowed(blend, addend.narrow(0, first + from, items)));
        });
      }
    });
  }

  const ConvolutionGeometry& geometry_;
  int axes_;
  bool untied_;
  Array weight_;  // group x output x input x taps ...
  std::string outputLetters_, windowLetters_, weightLetters_;
};

void padWhole(Array result, Array source, const Dims& before) {
  for (int d = 0; d < result.rank(); ++d) {
    const Index begin = std::clamp<Index>(before[d], 0, result.size(d));
    const Index end = std::clamp<Index>(before[d] + source.size(d), begin, result.size(d));
    source.narrowInPlace(d, begin - before[d], end - begin);
    if (end - begin == result.size(d)) continue;
    copy(result.narrow(d, 0, begin), 0);
    copy(result.narrow(d, end, result.size(d) - end), 0);
    result.narrowInPlace(d, begin, end - begin);
  }
  copy(result, source);
}

}  // namespace

void runPaddedCopy(Device, const Array& result, const Array& source, const Dims& before) {
  // Zeroing the edges passes over most cache lines once more, so planes are done a few at a time.
  const int d = result.size(0) > 1 ? 0 : 1;
  const Index items = result.size(d);
  const Index itemBytes = bytesOf(result) / items;
  const bool sliceable =
      before[d] == 0 && source.size(d) == items && result.stride(d) * sizeOf(result.type) == itemBytes;
  if (!sliceable) return padWhole(result, source, before);
  const Index step = ceilDiv(cachedBytes / 2, itemBytes);
  parallelFor(items, result.count() / items, [&](Index begin, Index end) {
    for (Index first = begin; first < end; first += step) {
      const Index count = smaller(step, end - first);
      padWhole(result.narrow(d, first, count), source.narrow(d, first, count), before);
    }
  });
}

void runConvolution(Device device, ConvolutionPass pass, const ConvolutionGeometry& geometry, const Array& output,
                    const Array& input, const Array& weight, const Blend& blend) {
  if (runIfStencil(pass, geometry, output, input, weight, blend)) return;
  const Array* given[] = {&output, &input, &weight};
  const int written = static_cast<int>(pass);
  const Array& result = *given[written];
  const int axes = input.rank() - firstAxis;
  const ElementType type = productType(result.type);
  const bool wantsRows = Convolution(geometry, weight, axes).isDepthwise();

  // Views of another type, or laid out against the vectors, are replaced by temporaries.
  const auto prepare = [&](const Array& view) {
    const bool usable = view.type == type && (!wantsRows || &view == &weight || view.stride(view.rank() - 1) == 1);
    if (usable) return Temp<Cpu>(view);
    Temp<Cpu> replacement = orderedLike(wantsRows ? contiguousStrides(view.shape) : view.strides, type, view.shape);
    if (&view != &result) copy(replacement, view);
    return replacement;
  };
  const Temp<Cpu> views[] = {prepare(output), prepare(input), prepare(weight)};
  const Temp<Cpu>& target = views[written];
  const Blend direct = target.ownsMemory() ? Blend{} : blend;
  const Array addend(device, direct.hasAddend() ? blend.addend : target.operand());

  const Convolution convolution(geometry, views[2], axes);
  switch (pass) {
    case ConvolutionPass::Output: convolution.forward(views[0], views[1], direct, addend); break;
    case ConvolutionPass::InputGradient: convolution.inputGradient(views[0], views[1], direct, addend); break;
    case ConvolutionPass::WeightGradient: convolution.weightGradient(views[0], views[1], direct, addend); break;
  }
  if (target.ownsMemory()) blendInto(result, target, blend);
}

}  // namespace rk::cpu
