#include "TH/cpu/convolution/stencil_kernel.hpp"
#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

constexpr int tileRows = vectorRegisters == 32 ? 8 : 6;
static_assert(stencilBandRows % tileRows == 0);

template <class T>
RK_INLINE T* rowOf(const Block& block, Index row) {
  return reinterpret_cast<T*>(block.data) + row * block.rowStride;
}

// Copies the source's rows that the band needs, amid zeros, so that tiles have no edges to mind.
template <class T>
RK_INLINE void fillBand(const StencilJob& job, Index firstRow, Index rows) {
  using V = Vec<T>;
  const Index begin = larger(job.before.columns, 0);
  const Index end = smaller(job.before.columns + job.sourceSize.columns, job.bandPitch);
  for (Index r = 0; r < rows; ++r) {
    T* to = reinterpret_cast<T*>(job.band) + r * job.bandPitch;
    const Index row = firstRow + r - job.before.rows;
    Index c = 0;
    if (row >= 0 && row < job.sourceSize.rows && begin < end) {
      const T* from = rowOf<T>(job.source, row) - job.before.columns;
      for (; c < begin; c += V::lanes) V(0).store(to + c);
      for (c = begin; c + V::lanes <= end; c += V::lanes) V::load(from + c).store(to + c);
      V::load(from + c, end - c).store(to + c);
      c += V::lanes;  // whatever runs over into the next row is overwritten with it
    }
    for (; c < job.bandPitch; c += V::lanes) V(0).store(to + c);
  }
}

// Each vector that is loaded slides up through the registers, and serves every row of the tile on its way.
template <class T>
RK_INLINE void sumTile(const StencilJob& job, const T* corner, Vec<T> (&sum)[tileRows]) {
  using V = Vec<T>;
  unrolled<tileRows>([&](auto r) { sum[r] = T(0); });
  for (Index j = 0; j < job.taps.columns; ++j) {
    const T* next = corner + j;
    const T* weight = rowOf<T>(job.weight, 0) + j * job.weight.columnStride;
    V window[tileRows];
    const auto slide = [&] {
      unrolled<tileRows - 1>([&](auto r) { window[r] = window[r + 1]; });
      window[tileRows - 1] = V::load(next);
      next += job.bandPitch;
    };
    unrolled<tileRows>([&](auto r) { window[r] = T(0); });
    unrolled<tileRows - 1>([&](auto) { slide(); });
    for (Index i = 0; i < job.taps.rows; ++i, weight += job.weight.rowStride) {
      slide();
      const V factor = *weight;
      unrolled<tileRows>([&](auto r) { sum[r] = mulAdd(window[r], factor, sum[r]); });
    }
  }
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class T>
[[gnu::flatten]] void StencilKernel<isa, T>::entry(const StencilJob& given, Index firstRow) {
  using namespace RK_ISA;
  using V = Vec<T>;
  const StencilJob job = given;  // a copy, which the stores cannot alias
  const Index rows = smaller(stencilBandRows, job.resultSize.rows - firstRow);
  fillBand<T>(job, firstRow, roundUp(rows, tileRows) + job.taps.rows - 1);
  for (Index top = 0; top < rows; top += tileRows) {
    for (Index c = 0; c < job.resultSize.columns; c += V::lanes) {
      V sum[tileRows];
      sumTile(job, reinterpret_cast<const T*>(job.band) + top * job.bandPitch + c, sum);
      const auto store = [&](auto width) {
        unrolled<tileRows>([&](auto r) {
          if (top + r >= rows) return;
          V value = sum[r] * job.alpha.as<T>();
          if (job.addend.data) {
            const T* added = rowOf<T>(job.addend, firstRow + top + r);
            value = mulAdd(job.addend.columnStride ? V::load(added + c, width) : V(*added), job.beta.as<T>(), value);
          }
          value.store(rowOf<T>(job.result, firstRow + top + r) + c, width);
        });
      };
      c + V::lanes <= job.resultSize.columns ? store(WholeVector{}) : store(job.resultSize.columns - c);
    }
  }
}

template struct StencilKernel<RK_ISA::thisIsa, float>;
template struct StencilKernel<RK_ISA::thisIsa, double>;

}  // namespace rk::cpu
