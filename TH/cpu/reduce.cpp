// Results are taken a tile at a time, and what each reduces is cut into pieces, grouped in segments.
// All of that depends on shapes and strides alone, so the answer is the same on any number of threads.
#include "TH/cpu/reduce.hpp"

#include <bit>
#include <cstdlib>

#include "TH/cpu/movement.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

using Loop = LoopPlan::Loop;

constexpr Index widestTile = 2048;
constexpr Index elementsPerPiece = 16384;
constexpr Index mostElementsPerPiece = 16 * elementsPerPiece;
// Shorter rows are transposed, so that each lane has a result of its own.
constexpr Index shortestRowReducedAlone = 32;
// Fewer results than this cannot fill the lanes of a vector.
constexpr Index fewestColumns = 8;
constexpr Index tasksWanted = 64;
// A segment of columns must be deep enough to repay clearing and merging its states.
constexpr Index shallowestSegment = 128;

// The loops of `plan` that the results do, or do not, advance along; at least two.
LoopPlan loopsOf(const LoopPlan& plan, bool reduced) {
  LoopPlan part;
  part.operands = plan.operands;
  std::copy_n(plan.type, maxOperands, part.type);
  part.rank = 0;
  for (int d = 0; d < plan.rank; ++d) {
    if ((plan.loop[d].stride[0] == 0) == reduced) part.loop[part.rank++] = plan.loop[d];
  }
  while (part.rank < 2) part.loop[part.rank++] = {1, {}};
  return part;
}

class ReduceRun {
 public:
  ReduceRun(const ReduceKernel& kernel, const LoopPlan& plan, int results)
      : kernel_(kernel), plan_(plan), results_(results), kept_(loopsOf(plan, false)), reduced_(loopsOf(plan, true)) {
    if (kept_.loop[0].size < fewestColumns && reduced_.loop[0].size < shortestRowReducedAlone) {
      const auto narrower = [](const Loop& a, const Loop& b) { return a.size < b.size; };
      std::swap(kept_.loop[0], *std::max_element(kept_.loop, kept_.loop + kept_.rank, narrower));
    }
    const Index width = kept_.loop[0].size;
    const bool reducedIsInnermost = plan.loop[0].stride[0] == 0;
    // A few elements are always taken in order, so that the answer is that of a plain loop.
    byColumns_ = reduced_.count() < fewestColumns ||
                 (width >= fewestColumns && (!reducedIsInnermost || reduced_.loop[0].size < shortestRowReducedAlone));
    cutPieces();
    tilesAcross_ = ceilDiv(width, tileWidth_);
    tiles_ = tilesAcross_ * (kept_.count() / width);
    const Index work = reduced_.count() * kernel.cost;
    const Index worthwhile = smaller(work * tileWidth_ / elementsPerPiece, work / shallowestSegment);
    segments_ = Index(std::bit_floor(size_t(larger(1, smaller(smaller(pieces_, worthwhile), tasksWanted / tiles_)))));
    pitch_ = roundUp(tileWidth_, maxVectorBytes / sizeOf(kernel.stateType));
    stateBytes_ = kernel.fields * pitch_ * sizeOf(kernel.stateType);
  }

  void run() const {
    const Index taskCost = reduced_.count() * tileWidth_ / segments_ * kernel_.cost;
    if (segments_ == 1) {
      return parallelFor(tiles_, taskCost, [&](Index begin, Index end) {
        const Scratch<Cpu> memory({}, stateBytes_);
        for (Index tile = begin; tile < end; ++tile) {
          accumulate({memory.get(), pitch_}, tile, 0);
          store({memory.get(), pitch_}, tile);
        }
      });
    }
    runInSegments(taskCost);
  }

 private:
  void runInSegments(Index taskCost) const {
    const Scratch<Cpu> memory({}, stateBytes_ * tiles_ * segments_);
    const auto statesOf = [&](Index task) { return States{memory.get() + task * stateBytes_, pitch_}; };
    // Threads take neighbouring memory: whole rows when columns are reduced, and otherwise whole results.
    const auto taskOf = [&](Index tile, Index segment) {
      return byColumns_ ? segment * tiles_ + tile : tile * segments_ + segment;
    };
    // Segments merge in a fixed binary tree. This does the merges that end at a segment and need no task before
    // `first`, so that each thread does most of its own while they are in its cache.
    bool absorbed[tasksWanted] = {};
    const auto mergeUpTo = [&](Index tile, Index segment, Index first) {
      for (Index half = 1; (segment + 1) % (2 * half) == 0; half *= 2) {
        const Index left = taskOf(tile, segment + 1 - 2 * half);
        const Index right = taskOf(tile, segment + 1 - half);
        if (left < first) return;
        if (std::exchange(absorbed[right], true)) continue;
        kernel_.functions.merge(kernel_.reducer, statesOf(left), statesOf(right), widthOf(tile));
      }
    };
    parallelFor(tiles_ * segments_, taskCost, [&](Index begin, Index end) {
      for (Index task = begin; task < end; ++task) {
        const Index tile = byColumns_ ? task % tiles_ : task / segments_;
        const Index segment = byColumns_ ? task / tiles_ : task % segments_;
        accumulate(statesOf(task), tile, segment);
        mergeUpTo(tile, segment, begin);
      }
    });
    for (Index tile = 0; tile < tiles_; ++tile) {
      for (Index segment = 1; segment < segments_; segment += 2) mergeUpTo(tile, segment, 0);
      store(statesOf(taskOf(tile, 0)), tile);
    }
  }

  const Loop& columnLoop() const { return byColumns_ ? kept_.loop[0] : reduced_.loop[0]; }
  const Loop& rowLoop() const { return reduced_.loop[byColumns_ ? 0 : 1]; }
  Index widthOf(Index tile) const { return smaller(tileWidth_, kept_.loop[0].size - tile % tilesAcross_ * tileWidth_); }

  bool needsStaging(int k) const {
    const Index stride = columnLoop().stride[k];
    return plan_.type[k] != kernel_.inputType || (stride != 0 && stride != 1);
  }

  void cutPieces() {
    // Large inputs have larger pieces, as long as there are enough to share out.
    const Index share =
        std::clamp(Index(std::bit_floor(size_t(plan_.count() / tasksWanted))), elementsPerPiece, mostElementsPerPiece);
    Index capacity = share;
    bool transposes = false;
    for (int k = results_; k < plan_.operands; ++k) {
      if (!needsStaging(k)) continue;
      capacity = smaller(capacity, stagingBytes / larger(sizeOf(plan_.type[k]), sizeOf(kernel_.inputType)));
      transposes |= std::abs(columnLoop().stride[k]) > 1;
    }
    const Index length = larger(columnLoop().size, 1);
    if (byColumns_) {
      const Index depth = smaller(rowLoop().size, transposes ? 16 : 4);
      tileWidth_ = pieceColumns_ = smaller(smaller(length, widestTile), capacity / larger(depth, 1));
    } else {
      pieceColumns_ = smaller(length, transposes ? capacity / smaller(rowLoop().size, 16) : capacity);
      tileWidth_ = smaller(kept_.loop[0].size, larger(1, smaller(widestTile, share / larger(reduced_.count(), 1))));
    }
    pieceRows_ = capacity / pieceColumns_;
    piecesAcross_ = byColumns_ ? 1 : ceilDiv(length, pieceColumns_);
    piecesDown_ = ceilDiv(rowLoop().size, pieceRows_);
    const Index plane = rowLoop().size * (byColumns_ ? 1 : length);
    pieces_ = plane > 0 ? piecesAcross_ * piecesDown_ * (reduced_.count() / plane) : 0;
  }

  void locateTile(std::byte** pointers, Index tile) const {
    std::copy_n(plan_.data, maxOperands, pointers);
    kept_.advance(pointers, 0, tile / tilesAcross_ * kept_.loop[0].size + tile % tilesAcross_ * tileWidth_);
  }

  void accumulate(States states, Index tile, Index segment) const {
    std::byte* origin[maxOperands];
    locateTile(origin, tile);
    const Index width = widthOf(tile);
    kernel_.functions.clear(kernel_.reducer, states, width);
    for (Index p = pieces_ * segment / segments_; p < pieces_ * (segment + 1) / segments_; ++p) {
      const Index column = p % piecesAcross_ * pieceColumns_;
      const Index row = p / piecesAcross_ % piecesDown_ * pieceRows_;
      const Index plane = p / piecesAcross_ / piecesDown_;
      Piece piece;
      piece.rows = smaller(pieceRows_, rowLoop().size - row);
      piece.columns = byColumns_ ? width : smaller(pieceColumns_, columnLoop().size - column);
      piece.position = (plane * rowLoop().size + row) * (byColumns_ ? 1 : columnLoop().size) + column;
      std::byte* corner[maxOperands];
      std::copy_n(origin, maxOperands, corner);
      reduced_.advance(corner, 0, piece.position);
      addPiece(states, piece, corner, byColumns_ ? 1 : width);
    }
  }

  // Adds the piece at `corner`, and the same piece of the next `count - 1` results.
  void addPiece(States states, Piece& piece, std::byte** corner, Index count) const {
    alignas(maxVectorBytes) std::byte buffer[maxOperands][stagingBytes];
    const int inputs = plan_.operands - results_;
    bool staged[maxOperands];
    Index resultBytes[maxOperands];
    for (int k = results_, input = 0; input < inputs; ++k, ++input) {
      staged[input] = needsStaging(k);
      resultBytes[input] = kept_.loop[0].stride[k] * sizeOf(plan_.type[k]);
      piece.advances[input] = columnLoop().stride[k] != 0;
      piece.rowStride[input] = !staged[input] ? rowLoop().stride[k] : piece.advances[input] ? piece.columns : 1;
    }
    for (Index result = 0; result < count; ++result) {
      for (int k = results_, input = 0; input < inputs; ++k, ++input) {
        std::byte* first = corner[k] + result * resultBytes[input];
        piece.input[input] = staged[input] ? buffer[input] : first;
        if (!staged[input]) continue;
        const Block block{first, rowLoop().stride[k], columnLoop().stride[k]};
        gatherBlock(kernel_.inputType, buffer[input], plan_.type[k], block, piece.rows, piece.rowStride[input]);
      }
      if (byColumns_) {
        kernel_.functions.addColumns(kernel_.reducer, states, piece);
      } else {
        kernel_.functions.addWhole(kernel_.reducer, states, result, piece);
      }
    }
  }

  void store(States states, Index tile) const {
    std::byte* origin[maxOperands];
    locateTile(origin, tile);
    const Index width = widthOf(tile);
    kernel_.functions.finish(kernel_.reducer, states, width, reduced_.count());
    constexpr Index batch = stagingBytes / sizeof(double);
    for (int k = 0; k < results_; ++k) {
      const Index stride = kept_.loop[0].stride[k];
      for (Index at = 0; at < width; at += batch) {
        const auto* values = static_cast<std::byte*>(states.data) + (k * pitch_ + at) * sizeOf(kernel_.stateType);
        const Block to{origin[k] + at * stride * sizeOf(plan_.type[k]), 0, stride};
        scatterBlock(plan_.type[k], to, kernel_.stateType, values, 1, smaller(batch, width - at));
      }
    }
  }

  const ReduceKernel& kernel_;
  const LoopPlan& plan_;
  int results_;
  LoopPlan kept_;
  LoopPlan reduced_;
  bool byColumns_;  // each lane has a result of its own, rather than a share of one
  Index tileWidth_, tilesAcross_, tiles_;
  Index pieceRows_, pieceColumns_, piecesAcross_, piecesDown_, pieces_;
  Index segments_;
  Index pitch_, stateBytes_;
};

// A small vector or matrix that needs no staging is one piece, and planning would cost more than reducing it.
bool reduceDirectly(const ReduceKernel& kernel, const LoopPlan& plan, int results) {
  constexpr Index mostColumns = 256;
  constexpr Index mostRowsAlone = 16;
  if (plan.rank > 2) return false;
  const Loop& inner = plan.loop[0];
  const Loop outer = plan.rank == 2 ? plan.loop[1] : Loop{1, {}};
  const bool byColumns = inner.stride[0] != 0;
  const Loop& kept = byColumns ? inner : outer;
  const bool suits = byColumns ? outer.stride[0] == 0 && inner.size <= mostColumns
                               : (outer.stride[0] != 0 || outer.size == 1) && outer.size <= mostRowsAlone;
  if (!suits || inner.size == 0 || inner.size * outer.size * kernel.cost > elementsPerPiece) return false;

  Piece piece;
  piece.rows = byColumns ? outer.size : 1;
  piece.columns = inner.size;
  piece.position = 0;
  const int inputs = plan.operands - results;
  for (int input = 0, k = results; input < inputs; ++input, ++k) {
    if (plan.type[k] != kernel.inputType || (inner.stride[k] != 0 && inner.stride[k] != 1)) return false;
    piece.input[input] = plan.data[k];
    piece.rowStride[input] = outer.stride[k];
    piece.advances[input] = inner.stride[k] != 0;
  }

  alignas(maxVectorBytes) std::byte memory[maxOperands * mostColumns * sizeof(double)];
  const States states{memory, mostColumns};
  kernel.functions.clear(kernel.reducer, states, kept.size);
  if (byColumns) kernel.functions.addColumns(kernel.reducer, states, piece);
  for (Index result = 0; !byColumns && result < kept.size; ++result) {
    for (int input = 0, k = results; input < inputs; ++input, ++k) {
      piece.input[input] = plan.data[k] + result * outer.stride[k] * sizeOf(kernel.inputType);
    }
    kernel.functions.addWhole(kernel.reducer, states, result, piece);
  }
  kernel.functions.finish(kernel.reducer, states, kept.size, byColumns ? outer.size : inner.size);
  for (int k = 0; k < results; ++k) {
    const std::byte* values = memory + k * mostColumns * sizeOf(kernel.stateType);
    scatterBlock(plan.type[k], {plan.data[k], 0, kept.stride[k]}, kernel.stateType, values, 1, kept.size);
  }
  return true;
}

}  // namespace

void runReduce(Device, const ReduceKernel& kernel, const LoopPlan& plan, int results) {
  if (reduceDirectly(kernel, plan, results)) return;
  if (plan.count() > 0 || plan.isScalar[0]) ReduceRun(kernel, plan, results).run();
}

}  // namespace rk::cpu
