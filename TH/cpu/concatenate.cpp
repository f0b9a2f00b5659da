// A contiguous result is a matrix, of which each contiguous piece is some of the columns.
#include "TH/cpu/concatenate.hpp"

#include "TH/cpu/movement.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

struct Span {
  Index begin, end;
};

// Copies what the contiguous pieces have in the given rows and columns of the result.
void copyRegion(const Layout& result, int dimension, Operands pieces, Index sliceLength, Span rows, Span columns) {
  const Index bytes = sizeOf(result.type);
  const Index pitch = result.size(dimension) * sliceLength;
  Index start = 0;
  for (const Operand& piece : pieces) {
    const Index width = extentAlong(piece, dimension) * sliceLength;
    const Index first = larger(start, columns.begin);
    const Index count = smaller(start + width, columns.end) - first;
    if (count > 0 && piece.isContiguous()) {
      movement().copyBlock(bytes, {result.data + (rows.begin * pitch + first) * bytes, pitch, 1},
                           {piece.data + (rows.begin * width + first - start) * bytes, width, 1}, rows.end - rows.begin,
                           count);
    }
    start += width;
  }
}

void copyContiguousPieces(const Layout& result, int dimension, Operands pieces) {
  constexpr Index fewestSharedRows = 16;
  constexpr Index elementsInCache = 32768;
  Index sliceLength = 1;
  for (int d = dimension + 1; d < result.rank(); ++d) sliceLength *= result.size(d);
  const Index columns = result.size(dimension) * sliceLength;
  const Index rows = result.count() / columns;
  if (rows < fewestSharedRows) {
    return parallelFor(columns, rows, [&](Index begin, Index end) {
      copyRegion(result, dimension, pieces, sliceLength, {0, rows}, {begin, end});
    });
  }
  const Index band = larger(fewestSharedRows, elementsInCache / columns);
  parallelFor(rows, columns, [&](Index begin, Index end) {
    for (Index row = begin; row < end; row += band) {
      copyRegion(result, dimension, pieces, sliceLength, {row, smaller(row + band, end)}, {0, columns});
    }
  });
}

}  // namespace

void runConcatenate(Device, const View<Device>& result, int dimension, Operands pieces) {
  const bool isMatrix = result.isContiguous();
  if (isMatrix) copyContiguousPieces(result, dimension, pieces);
  Index start = 0;
  for (const Operand& piece : pieces) {
    const Index extent = extentAlong(piece, dimension);
    if (!isMatrix || !piece.isContiguous()) copy(result.narrow(dimension, start, extent), piece);
    start += extent;
  }
}

}  // namespace rk::cpu
