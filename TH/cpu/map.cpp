// Cuts a loop plan into tiles, stages each operand that the kernel cannot read where it lies, and
// shares the tiles among threads.
#include "TH/cpu/map.hpp"

#include <cstdlib>

#include "TH/cpu/movement.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

// Shorter rows are gathered several at a time, to spare a kernel call each.
constexpr Index shortestRowRunAlone = 8;
constexpr Index shortestRowStagedAlone = 48;
// Rows that need no staging are cut only so that threads can share them.
constexpr Index longestStrip = 8192;
constexpr Index transposedTileRows = 32;
// A result this large would push the inputs out of the last-level cache, and not stay there itself.
constexpr Index smallestStreamedBytes = Index{40} << 20;

class MapRun {
 public:
  MapRun(const MapKernel& kernel, LoopPlan& plan)
      : kernel_(kernel), plan_(plan), type_(kernel.function ? kernel.type : plan.type[0]) {}

  void run() {
    const Index count = plan_.count();
    if (count == 0) return;
    if (plan_.rank == 1) plan_.loop[plan_.rank++] = {1, {}};
    chooseTiles();
    streams_ = count * sizeOf(type_) >= smallestStreamedBytes && canStream();
    if (streams_) tileColumns_ = smaller(tileColumns_, stagingBytes / sizeOf(type_) / 4);
    const Index tiles = ceilDiv(columns(), tileColumns_) * ceilDiv(rows(), tileRows_) * (count / columns() / rows());
    const Index tileCost = plan_.ordered ? 0 : ceilDiv(count, tiles) * (kernel_.cost + stagingCost_);
    parallelFor(tiles, tileCost, [&](Index begin, Index end) { runTiles(begin, end); });
  }

  // One call of the kernel, or one copy, when the plan is a single short strip that needs no staging.
  bool runIfTrivial() const {
    const Index count = columns();
    if (plan_.rank > 1 || plan_.ordered || count * kernel_.cost >= 2 * parallelGrain || needsStaging()) return false;
    if (count > 0) runTile(plan_.data, 1, count);
    return true;
  }

 private:
  Index columns() const { return plan_.loop[0].size; }
  Index rows() const { return plan_.loop[1].size; }

  bool isPlainCopy() const { return !kernel_.function && (plan_.type[1] == type_ || plan_.isScalar[1]); }

  bool needsStaging() const {
    for (int k = 0; k < plan_.operands; ++k) {
      const Index stride = plan_.loop[0].stride[k];
      if (stride == 0 ? k == 0 : stride != 1 || plan_.type[k] != type_) return true;
    }
    return false;
  }

  // A loop along which an input is contiguous although it is not along the result's innermost, or 0.
  int transposedLoop() const {
    for (int k = 1; k < plan_.operands; ++k) {
      for (int d = 1; d < plan_.rank && std::abs(plan_.loop[0].stride[k]) > 1; ++d) {
        if (plan_.loop[d].stride[k] == 1) return d;
      }
    }
    return 0;
  }

  void chooseTiles() {
    Index widest = sizeOf(type_);
    for (int k = 0; k < plan_.operands; ++k) widest = larger(widest, sizeOf(plan_.type[k]));
    const Index capacity = stagingBytes / widest;
    stagingCost_ = needsStaging() || columns() < shortestRowRunAlone ? 2 : 0;
    tileRows_ = 1;
    tileColumns_ = stagingCost_ ? capacity : longestStrip / smaller(kernel_.cost, 8);
    if (plan_.ordered) {
      if (plan_.loop[0].stride[0] == 0) tileColumns_ = 1;
    } else if (const int across = transposedLoop()) {
      std::swap(plan_.loop[1], plan_.loop[across]);
      tileColumns_ = smaller(columns(), capacity / smaller(rows(), transposedTileRows));
      tileRows_ = capacity / tileColumns_;
    } else if (isPlainCopy()) {
      tileRows_ = larger(1, longestStrip / columns());
    } else if (!stagingCost_ && kernel_.function) {
      tileRows_ = larger(1, tileColumns_ / columns());
      runsByRows_ = true;
    } else if (columns() < shortestRowStagedAlone) {
      tileColumns_ = columns();
      tileRows_ = capacity / columns();
    }
  }

  bool canStream() const {
    const bool inPlace =
        std::find(plan_.data + 1, plan_.data + plan_.operands, plan_.data[0]) != plan_.data + plan_.operands;
    return !inPlace && !plan_.ordered && rows() == 1 && plan_.loop[0].stride[0] == 1 && plan_.type[0] == type_;
  }

  void runTiles(Index begin, Index end) const {
    const Index columnTiles = ceilDiv(columns(), tileColumns_);
    const Index rowTiles = ceilDiv(rows(), tileRows_);
    Index column = begin % columnTiles * tileColumns_;
    Index row = begin / columnTiles % rowTiles * tileRows_;
    for (Index tile = begin, plane = begin / columnTiles / rowTiles; tile < end; ++plane, row = 0) {
      std::byte* origin[maxOperands];
      std::copy_n(plan_.data, maxOperands, origin);
      plan_.advance(origin, 2, plane);
      for (; row < rows() && tile < end; row += tileRows_, column = 0) {
        for (; column < columns() && tile < end; column += tileColumns_, ++tile) {
          std::byte* corner[maxOperands];
          for (int k = 0; k < plan_.operands; ++k) {
            const Index offset = row * plan_.loop[1].stride[k] + column * plan_.loop[0].stride[k];
            corner[k] = origin[k] + offset * sizeOf(plan_.type[k]);
          }
          const Index height = smaller(tileRows_, rows() - row);
          const Index width = smaller(tileColumns_, columns() - column);
          if (runsByRows_ && height > 1) {
            runRows(corner, height, width);
          } else {
            runTile(corner, height, width);
          }
        }
      }
    }
    if (streams_) movement().finishStreaming();
  }

  // Each row where it lies.
  void runRows(std::byte* const* corner, Index rows, Index columns) const {
    alignas(maxVectorBytes) std::byte repeated[maxOperands][maxVectorBytes];
    Index pitch[maxOperands];
    Strip strip;
    strip.count = columns;
    for (int k = 0; k < plan_.operands; ++k) {
      pitch[k] = plan_.loop[1].stride[k] * sizeOf(plan_.type[k]);
      if (k > 0) strip.advances[k - 1] = plan_.loop[0].stride[k] != 0, strip.input[k - 1] = repeated[k];
    }
    for (Index row = 0; row < rows; ++row) {
      strip.result = corner[0] + row * pitch[0];
      for (int k = 1; k < plan_.operands; ++k) {
        if (strip.advances[k - 1]) {
          strip.input[k - 1] = corner[k] + row * pitch[k];
        } else if (row == 0 || pitch[k] != 0) {
          repeatValue(type_, repeated[k], plan_.type[k], corner[k] + row * pitch[k]);
        }
      }
      kernel_.function(kernel_.op, strip);
    }
  }

  void runTile(std::byte* const* corner, Index rows, Index columns) const {
    alignas(maxVectorBytes) std::byte buffer[maxOperands][stagingBytes];
    const auto block = [&](int k) {
      return Block{corner[k], rows > 1 ? plan_.loop[1].stride[k] : 0, plan_.loop[0].stride[k]};
    };
    const auto usableInPlace = [&](int k) { return plan_.type[k] == type_ && isDense(block(k), rows, columns); };
    const auto repeats = [&](int k) { return block(k).rowStride == 0 && block(k).columnStride == 0; };
    const bool writesInPlace = usableInPlace(0) && !streams_;
    void* result = writesInPlace ? corner[0] : buffer[0];

    if (kernel_.function) {
      Strip strip;
      strip.result = result;
      strip.count = rows * columns;
      for (int k = 1; k < plan_.operands; ++k) {
        strip.input[k - 1] = buffer[k];
        strip.advances[k - 1] = !repeats(k);
        if (repeats(k)) {
          repeatValue(type_, buffer[k], plan_.type[k], corner[k]);
        } else if (usableInPlace(k)) {
          strip.input[k - 1] = corner[k];
        } else {
          gatherBlock(type_, buffer[k], plan_.type[k], block(k), rows, columns);
        }
      }
      kernel_.function(kernel_.op, strip);
    } else if (repeats(1) || plan_.type[1] == type_) {
      if (repeats(1)) repeatValue(type_, buffer[1], plan_.type[1], corner[1]);
      if (streams_ && usableInPlace(1)) return movement().stream(corner[0], corner[1], columns * sizeOf(type_));
      const Block from = repeats(1) ? Block{buffer[1], 0, 0} : block(1);
      movement().copyBlock(sizeOf(type_), streams_ ? Block{buffer[0], 0, 1} : block(0), from, rows, columns);
      if (!streams_) return;
    } else {
      gatherBlock(type_, result, plan_.type[1], block(1), rows, columns);
    }

    if (streams_) {
      movement().stream(corner[0], result, columns * sizeOf(type_));
    } else if (!writesInPlace) {
      scatterBlock(plan_.type[0], block(0), type_, result, rows, columns);
    }
  }

  const MapKernel& kernel_;
  LoopPlan& plan_;
  ElementType type_;  // of the kernel's values
  Index tileRows_ = 1;
  Index tileColumns_ = 1;
  Index stagingCost_ = 0;
  bool streams_ = false;
  bool runsByRows_ = false;
};

}  // namespace

void runMap(Device, const MapKernel& kernel, LoopPlan& plan) {
  MapRun run(kernel, plan);
  if (!run.runIfTrivial()) run.run();
}

}  // namespace rk::cpu
