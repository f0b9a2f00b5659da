#include "TH/cpu/convolution/stencil.hpp"

#include <cmath>

#include "TH/cpu/convolution/stencil_kernel.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

// Every array here has these dimensions; one with two axes is given a depth of one.
enum Dimension { Outer, Inner, Depth, Rows, Columns, dimensions };

struct Volumes {
  std::byte* data;
  Index size[dimensions];
  Index stride[dimensions];

  explicit Volumes(const Operand& operand) : data(operand.data) {
    for (int d = 0, from = 0; d < dimensions; ++d) {
      const bool missing = d == Depth && operand.rank < dimensions;
      size[d] = missing ? 1 : operand.size[from];
      stride[d] = missing ? 0 : operand.stride[from++];
    }
  }

  PlaneSize planeSize() const { return {size[Rows], size[Columns]}; }

  template <class T>
  Block plane(Index outer, Index inner, Index depth) const {
    const Index offset = outer * stride[Outer] + inner * stride[Inner] + depth * stride[Depth];
    return {data + offset * Index{sizeof(T)}, stride[Rows], stride[Columns]};
  }
};

template <class T>
bool isFinite(const Volumes& weight) {
  bool finite = true;
  for (Index p = 0; p < weight.size[Outer] * weight.size[Depth]; ++p) {
    const Block taps = weight.plane<T>(p / weight.size[Depth], 0, p % weight.size[Depth]);
    for (Index i = 0; i < weight.size[Rows]; ++i) {
      const T* row = reinterpret_cast<const T*>(taps.data) + i * taps.rowStride;
      for (Index j = 0; j < weight.size[Columns]; ++j) finite &= std::isfinite(row[j * taps.columnStride]);
    }
  }
  return finite;
}

// `before` is the padding along each dimension.
template <class T>
void runStencil(const Volumes& result, const Volumes& source, const Volumes& weight, const Index* before,
                const Blend& blend) {
  constexpr Index lanes = maxVectorBytes / sizeof(T);
  const PlaneSize size = result.planeSize();
  const PlaneSize taps = weight.planeSize();
  const Volumes addend = blend.hasAddend() ? Volumes(blend.addend) : result;
  // An odd number of cache lines keeps the rows of a tile from evicting each other.
  const Index pitch = ((ceilDiv(size.columns, lanes) + ceilDiv(taps.columns - 1, lanes)) | 1) * lanes;
  const Index bands = ceilDiv(size.rows, stencilBandRows);
  const Index units = result.size[Outer] * result.size[Inner] * result.size[Depth] * bands;
  const Index valueCost = weight.size[Depth] * (1 + taps.rows * taps.columns / 8);
  parallelFor(units, smaller(size.rows, stencilBandRows) * size.columns * valueCost, [&](Index begin, Index end) {
    const Scratch<Cpu> band({}, ((stencilBandRows + taps.rows - 1) * pitch + lanes) * Index{sizeof(T)});
    StencilJob job{{}, {}, {}, {}, size, {}, taps, {before[Rows], before[Columns]}, blend.alpha, 0, band.get(), pitch};
    for (Index unit = begin; unit < end; ++unit) {
      const Index depth = unit / bands % result.size[Depth];
      const Index volume = unit / bands / result.size[Depth];
      const Index item = volume / result.size[Inner];
      const Index group = volume % result.size[Inner];
      job.result = result.plane<T>(item, group, depth);
      job.addend = blend.hasAddend() ? addend.plane<T>(item, group, depth) : Block{};
      job.beta = blend.beta;
      for (Index tap = 0; tap < weight.size[Depth]; ++tap, job.addend = job.result, job.beta = 1) {
        const Index slice = depth + tap - before[Depth];
        const bool inside = slice >= 0 && slice < source.size[Depth];
        job.source = source.plane<T>(item, group, inside ? slice : 0);
        job.sourceSize = inside ? source.planeSize() : PlaneSize{};
        job.weight = weight.plane<T>(group, 0, tap);
        dispatch<StencilKernel, T>()(job, unit % bands * stencilBandRows);
      }
    }
  });
}

// The input's gradient is the same stencil over the output's, with the weight reversed.
template <class T>
bool runPass(ConvolutionPass pass, const Volumes& result, const Volumes& source, Volumes weight, Index* before,
             const Blend& blend) {
  if (pass == ConvolutionPass::InputGradient) {
    if (!isFinite<T>(weight)) return false;  // it must not meet the zeros around the source
    for (int d = Depth; d < dimensions; ++d) {
      weight.data += (weight.size[d] - 1) * weight.stride[d] * Index{sizeof(T)};
      weight.stride[d] = -weight.stride[d];
      before[d] = weight.size[d] - 1 - before[d];
    }
  }
  runStencil<T>(result, source, weight, before, blend);
  return true;
}

}  // namespace

bool runIfStencil(ConvolutionPass pass, const ConvolutionGeometry& geometry, const Layout& output, const Layout& input,
                  const Layout& weight, const Blend& blend) {
  const int axes = input.rank() - Depth;
  if (pass == ConvolutionPass::WeightGradient || axes < 2 || weight.rank() != input.rank()) return false;
  if (weight.size(Outer) != geometry.groups || weight.size(Inner) != 1 || blend.alpha.real == 0) return false;
  Index before[dimensions] = {};
  for (int a = 0; a < axes; ++a) {
    if (geometry.axis[a].stride != 1 || geometry.axis[a].dilation != 1) return false;
    before[dimensions - axes + a] = geometry.axis[a].padding;
  }

  const Layout& result = pass == ConvolutionPass::Output ? output : input;
  const Layout& source = pass == ConvolutionPass::Output ? input : output;
  const int last = result.rank() - 1;
  if (source.type != result.type || weight.type != result.type) return false;
  if (result.stride(last) != 1 || source.stride(last) != 1) return false;
  if (blend.hasAddend() && (blend.addend.type != result.type || (blend.addend.stride[last] & ~1) != 0)) return false;
  // Under a kernel wider than the result, vectors do better to run along the kernel.
  if (weight.size(last) > result.size(last)) return false;
  if (result.type != ElementType::Float && result.type != ElementType::Double) return false;
  const auto run = result.type == ElementType::Float ? runPass<float> : runPass<double>;
  return run(pass, Volumes(result), Volumes(source), Volumes(weight), before, blend);
}

}  // namespace rk::cpu
