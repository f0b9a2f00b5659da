// What the stencil driver and its kernel agree on.
#pragma once

#include "TH/cpu/movement.hpp"
#include "generic/engines/factor.hpp"

namespace rk::cpu {

// The most rows that the kernel makes at once; a multiple of its tile's on every instruction set.
inline constexpr Index stencilBandRows = 24;

struct PlaneSize {
  Index rows;
  Index columns;
};

// result[r][c] = alpha * sum of weight[i][j] * source[r + i - before.rows][c + j - before.columns] + beta *
// addend[r][c], with zeros outside the source. Columns are neighbours in memory, but the weight's may have any stride
// and the addend's zero.
struct StencilJob {
  Block result, addend, source, weight;  // the addend's data may be null
  PlaneSize resultSize, sourceSize, taps, before;
  Factor alpha, beta;
  std::byte* band;  // room for stencilBandRows + taps.rows - 1 rows, and one more vector
  Index bandPitch;  // whole vectors, enough for the result's vectors and then taps.columns - 1
};

template <Isa isa, class T>
struct StencilKernel {
  static void entry(const StencilJob& job, Index firstRow);
};

}  // namespace rk::cpu
