#include "TH/cpu/convolution/stencil.hpp"

#include <cmath>

#include "TH/cpu/convolution/stencil_kernel.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

PlaneSize sizeOfPlane(const Layout& planes) { return {planes.size(2), planes.size(3)}; }

Block planeAt(const Operand& planes, Index outer, Index inner) {
  const Index offset = outer * planes.stride[0] + inner * planes.stride[1];
  return {planes.data + offset * sizeOf(planes.type), planes.stride[2], planes.stride[3]};
}

template <class T>
bool isFinite(const Layout& weight) {
  bool finite = true;
  for (Index g = 0; g < weight.size(0); ++g) {
    for (Index i = 0; i < weight.size(2); ++i) {
      const T* row = reinterpret_cast<const T*>(weight.data) + g * weight.stride(0) + i * weight.stride(2);
      for (Index j = 0; j < weight.size(3); ++j) finite &= std::isfinite(row[j * weight.stride(3)]);
    }
  }
  return finite;
}

template <class T>
void runStencil(const Layout& result, const Layout& source, const Layout& weight, PlaneSize before,
                const Blend& blend) {
  constexpr Index lanes = maxVectorBytes / sizeof(T);
  const PlaneSize size = sizeOfPlane(result);
  const PlaneSize taps = sizeOfPlane(weight);
  // An odd number of cache lines keeps the rows of a tile from evicting each other.
  const Index pitch = ((ceilDiv(size.columns, lanes) + ceilDiv(taps.columns - 1, lanes)) | 1) * lanes;
  const Index bands = ceilDiv(size.rows, stencilBandRows);
  const Index planes = result.size(1);
  const Index bandCost = smaller(size.rows, stencilBandRows) * size.columns * (1 + taps.rows * taps.columns / 8);
  parallelFor(result.size(0) * planes * bands, bandCost, [&](Index begin, Index end) {
    const Scratch<Cpu> band({}, ((stencilBandRows + taps.rows - 1) * pitch + lanes) * Index{sizeof(T)});
    StencilJob job{{}, {}, {}, {}, size, sizeOfPlane(source), taps, before, blend.alpha, blend.beta, band.get(), pitch};
    for (Index unit = begin; unit < end; ++unit) {
      const Index item = unit / bands / planes;
      const Index plane = unit / bands % planes;
      job.result = planeAt(result, item, plane);
      job.source = planeAt(source, item, plane);
      job.weight = planeAt(weight, plane, 0);
      if (blend.hasAddend()) job.addend = planeAt(blend.addend, item, plane);
      dispatch<StencilKernel, T>()(job, unit % bands * stencilBandRows);
    }
  });
}

// The input's gradient is the same stencil over the output's, with the weight reversed.
template <class T>
bool runPass(ConvolutionPass pass, const Layout& result, const Layout& source, const Layout& weight, PlaneSize padding,
             const Blend& blend) {
  if (pass == ConvolutionPass::Output) {
    runStencil<T>(result, source, weight, padding, blend);
    return true;
  }
  if (!isFinite<T>(weight)) return false;  // it must not meet the zeros around the source
  Layout reversed = weight;
  reversed.flipInPlace(2);
  reversed.flipInPlace(3);
  runStencil<T>(result, source, reversed, {weight.size(2) - 1 - padding.rows, weight.size(3) - 1 - padding.columns},
                blend);
  return true;
}

}  // namespace

bool runIfStencil(ConvolutionPass pass, const ConvolutionGeometry& geometry, const Layout& output, const Layout& input,
                  const Layout& weight, const Blend& blend) {
  if (pass == ConvolutionPass::WeightGradient || input.rank() != 4 || weight.rank() != 4) return false;
  const ConvolutionAxis& down = geometry.axis[0];
  const ConvolutionAxis& across = geometry.axis[1];
  const Layout& result = pass == ConvolutionPass::Output ? output : input;
  const Layout& source = pass == ConvolutionPass::Output ? input : output;
  const bool oneToOne = weight.size(0) == geometry.groups && weight.size(1) == 1;
  const bool dense = down.stride == 1 && across.stride == 1 && down.dilation == 1 && across.dilation == 1;
  const bool addendFits =
      !blend.hasAddend() || (blend.addend.type == result.type && (blend.addend.stride[3] & ~1) == 0);
  const bool inRows = result.stride(3) == 1 && source.stride(3) == 1 && addendFits;
  // Under a kernel wider than the result, vectors do better to run along the kernel.
  if (!oneToOne || !dense || !inRows || weight.size(3) > result.size(3) || blend.alpha.real == 0) return false;
  if (source.type != result.type || weight.type != result.type) return false;
  const PlaneSize padding{down.padding, across.padding};
  if (result.type == ElementType::Float) return runPass<float>(pass, result, source, weight, padding, blend);
  return result.type == ElementType::Double && runPass<double>(pass, result, source, weight, padding, blend);
}

}  // namespace rk::cpu
