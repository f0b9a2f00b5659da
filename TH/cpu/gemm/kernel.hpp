// What the gemm driver and its kernels agree on. Operands are reached through tables of byte offsets,
// element (i, k) at `base + rowOffset[i] + depthOffset[k]`, so the same kernels serve a matrix, a packed
// panel and the overlapping windows of a convolution.
#pragma once

#include "TH/cpu/isa.hpp"
#include "generic/engines/factor.hpp"

namespace rk::cpu {

inline constexpr int mostTileVectors = 4;

// The register tile: `rows` broadcast values of A against `vectors` vectors of B.
constexpr int tileRows(int vectors) { return vectors == 1 ? 8 : 6; }
constexpr bool tileFits(int rows, int vectors, int registers) { return (rows + 1) * vectors < registers; }

// A table whose entries come in runs of neighbours in memory.
struct Offsets {
  const Index* at;
  Index count;
  Index run;       // the length of a whole run
  Index firstRun;  // what is left of the run that entry 0 is in
};

// Up to one vector of neighbouring columns.
struct Segment {
  const std::byte* b;
  Index result;  // offsets
  Index addend;
  Index width;
};

// result = alpha * A * B + beta * addend, for some rows and columns and one block of the depth.
struct TileJob {
  const std::byte* a;
  std::byte* result;
  const std::byte* addend;  // may be null
  const Index* aRow;
  const Index* resultRow;
  const Index* addendRow;
  const Index* aDepth;
  const Index* bDepth;
  const Segment* segment;
  Index rows;
  Index segments;
  Index depth;
  int tileVectors;
  bool addendAdvances;  // false if it is constant along a segment
  Factor alpha = 1;
  Factor beta = 0;
};

// The same as inner products, for factors that are both contiguous along the depth. The depth tables
// then list runs of `run` elements, and each segment is a single column.
struct DotJob : TileJob {
  Index run;
};

struct GemmKernels {
  int vectorBytes;
  int registers;
  void (*multiply)(const TileJob& job);
  void (*multiplyByDots)(const DotJob& job);
  // Row i of `packed` gets one vector: source[lines[i] + lanes[j]] for each j, then zeros.
  void (*pack)(std::byte* packed, Index pitch, const std::byte* source, Offsets lines, Offsets lanes);
  // The same for whole panels, of `vectors` vectors each, that lie side by side in every line. Each is packed densely.
  void (*packPanels)(std::byte* packed, const std::byte* source, const Index* lines, Index depth, Index panels,
                     int vectors);
  // The reverse of pack, adding beta times what the target held.
  void (*unpack)(const std::byte* packed, Index pitch, std::byte* target, Offsets lines, Offsets lanes, Factor beta);
};

template <Isa isa, class... T>
struct GemmKernelsFor {
  static const GemmKernels entry;
};

}  // namespace rk::cpu
