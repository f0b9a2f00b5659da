// A contiguous result is a matrix, of which each contiguous piece is some of the columns. Runs of such pieces go in one
// launch, and any other piece is copied by itself.
#include "THC/cuda/concatenate.hpp"

#include "THC/cuda/movement_job.hpp"

namespace rk::cuda {
namespace {

// The pieces fill `part`, a view of some columns of a matrix with rows of `pitch` bytes.
void join(const View<Device>& part, Index pitch, Index rows, Operands pieces) {
  constexpr uintptr_t largestUnit = 16;
  const auto rowBytes = [&](const Operand& piece) { return piece.count() / rows * sizeOf(part.type); };
  uintptr_t lowBits = largestUnit | reinterpret_cast<uintptr_t>(part.data) | pitch;
  for (const Operand& piece : pieces) lowBits |= reinterpret_cast<uintptr_t>(piece.data) | rowBytes(piece);
  const int unit = 1 << std::countr_zero(lowBits);

  JoinJob job{part.data, pitch / unit, rows, {}, unit, int(pieces.size()), {}, {}};
  for (int p = 0; p < job.pieces; ++p) {
    job.piece[p] = pieces[p].data;
    job.start[p + 1] = job.start[p] + rowBytes(pieces[p]) / unit;
  }
  job.columns = Divisor(job.start[job.pieces]);
  startJoining(part.device, job);
}

}  // namespace

void runConcatenate(Device, const View<Device>& result, int dimension, Operands pieces) {
  const Index rowLength = contiguousStrides(result.shape)[dimension] * result.size(dimension);
  const auto isColumns = [isMatrix = result.isContiguous()](const Operand& x) { return isMatrix && x.isContiguous(); };
  Index start = 0;
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto end = std::find_if_not(first, first + smaller(JoinJob::most, pieces.end() - first), isColumns);
    const Operands run(&*first, larger(end - first, 1));
    Index extent = 0;
    for (const Operand& piece : run) extent += extentAlong(piece, dimension);
    const View<Device> part = result.narrow(dimension, start, extent);
    if (run.size() == 1) {
      copy(part, run[0]);
    } else {
      join(part, rowLength * sizeOf(result.type), result.count() / rowLength, run);
    }
    start += extent;
    first += Index(run.size());
  }
}

}  // namespace rk::cuda
