#include "TH/cpu/scan_kernel.hpp"
#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

using ops::Running;

template <Running kind, class T>
struct Scan {
  using W = Wide<T>;

  RK_INLINE static T step(W& total, T value) {
    total = ops::extendedTotal<kind>(total, elementCast<W>(value));
    return elementCast<T>(total);
  }

  // Adjacent columns share vectors.
  static void adjacent(T* to, Index toStep, const T* from, Index fromStep, Index rows, Index columns) {
    constexpr Index widest = stagingBytes / sizeof(W);
    for (Index first = 0; first < columns; first += widest) {
      const Index width = smaller(widest, columns - first);
      W totals[widest];
      for (Index c = 0; c < width; ++c) totals[c] = ops::emptyTotal<kind, W>;
      for (Index r = 0; r < rows; ++r) {
#pragma omp simd
        for (Index c = 0; c < width; ++c) to[r * toStep + first + c] = step(totals[c], from[r * fromStep + first + c]);
      }
    }
  }

  // Several columns at once hide the latency of each one's additions.
  template <int width>
  static void apart(T* to, Block toBlock, const T* from, Block fromBlock, Index rows) {
    W totals[width];
    unrolled<width>([&](int c) { totals[c] = ops::emptyTotal<kind, W>; });
    for (Index r = 0; r < rows; ++r, to += toBlock.rowStride, from += fromBlock.rowStride) {
      T values[width];
      unrolled<width>([&](int c) { values[c] = step(totals[c], from[c * fromBlock.columnStride]); });
      unrolled<width>([&](int c) { to[c * toBlock.columnStride] = values[c]; });
    }
  }

  [[gnu::flatten, gnu::noinline]] static void run(Block toBlock, Block fromBlock, Index rows, Index columns) {
    auto* to = reinterpret_cast<T*>(toBlock.data);
    const auto* from = reinterpret_cast<const T*>(fromBlock.data);
    if (toBlock.columnStride == 1 && fromBlock.columnStride == 1 && columns >= 16) {
      return adjacent(to, toBlock.rowStride, from, fromBlock.rowStride, rows, columns);
    }
    for (Index c = 0; c < columns; c += columns - c >= 4 ? 4 : 1) {
      (columns - c >= 4 ? apart<4> : apart<1>)(to + c * toBlock.columnStride, toBlock,
                                               from + c * fromBlock.columnStride, fromBlock, rows);
    }
  }
};

void scanColumns(Running kind, ElementType type, Block to, Block from, Index rows, Index columns) {
  visitType(type, [&]<class T>(T) {
    using Stored = std::conditional_t<isFloating<T>, T, SignedOfSize<sizeof(T)>>;  // the low bits are the same
    (kind == Running::Sum ? Scan<Running::Sum, Stored>::run : Scan<Running::Product, Stored>::run)(to, from, rows,
                                                                                                   columns);
  });
}

template <class W>
void writeTerms(W* terms, ops::Progression<W> progression, Index first, int count) {
  const auto write = [&](const ops::Progression<W> known) __attribute__((always_inline)) {
#pragma omp simd
    for (int i = 0; i < count; ++i) terms[i] = known(W(first) + W(i));
  };
  if (progression.steps == 1) return write({progression.start, progression.distance});
  write(progression);
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class... None>
const ScanFunctions ScanKernels<isa, None...>::entry{RK_ISA::scanColumns, RK_ISA::writeTerms<long>,
                                                     RK_ISA::writeTerms<double>};
template struct ScanKernels<RK_ISA::thisIsa>;

}  // namespace rk::cpu
