#include "THNN/cpu/tiling.hpp"

#include <cstring>
#include <vector>

#include "TH/cpu/movement.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

constexpr Index tileBytes = Index{64} << 10;

// A box of some planes, as rows that are each contiguous positions.
class BoxRows {
 public:
  BoxRows(const TileTask& task, const Planes& planes, const Box& box) : task_(task), planes_(planes), box_(box) {
    const bool wholeRows = box.axis[2].size() == planes.size[2];
    const bool wholeSlices = wholeRows && box.axis[1].size() == planes.size[1];
    depth_ = wholeSlices ? 1 : box.axis[0].size();
    height_ = wholeRows ? 1 : box.axis[1].size();
    length_ = box.count() / (depth_ * height_);
  }

  bool isTile() const { return task_.lanes == 1 && task_.interleaved == 1 && depth_ * height_ == 1; }

  std::byte* row(Index z, Index y) const {
    const Extent& size = planes_.size;
    const Index slice = task_.plane / task_.interleaved * size[0] + box_.axis[0].begin + z;
    const Index position = (slice * size[1] + box_.axis[1].begin + y) * size[2] + box_.axis[2].begin;
    return planes_.data + (position * task_.interleaved + task_.plane % task_.interleaved) * planes_.elementBytes;
  }

  void move(std::byte* tile, bool intoTile) const {
    const Index planeSize = planes_.size[0] * planes_.size[1] * planes_.size[2];
    const bool apart = task_.interleaved == 1;
    const Movement& mover = movement();
    for (Index z = 0; z < depth_; ++z) {
      for (Index y = 0; y < height_; ++y, tile += length_ * task_.lanes * planes_.elementBytes) {
        const Block packed = apart ? Block{tile, 1, task_.lanes} : Block{tile, task_.lanes, 1};
        const Block outside{row(z, y), apart ? planeSize : task_.interleaved, 1};
        mover.copyBlock(planes_.elementBytes, intoTile ? packed : outside, intoTile ? outside : packed,
                        apart ? task_.planes : length_, apart ? length_ : task_.planes);
      }
    }
  }

 private:
  const TileTask& task_;
  const Planes& planes_;
  const Box& box_;
  Index depth_;
  Index height_;
  Index length_;
};

// One axis of the result, cut into bands of equal size.
struct Bands {
  Index size;
  Index extent;  // the most positions that a band has, in the source or in the result
  std::vector<Range> sources;

  Bands() = default;
  Bands(int axis, Index total, Index size, FunctionRef<Range(int, Range)> reach) : size(size), extent(size) {
    sources.reserve(ceilDiv(total, size));
    for (Index begin = 0; begin < total; begin += size) {
      const Range source = reach(axis, {begin, smaller(begin + size, total)});
      sources.push_back(source.size() > 0 ? source : Range{0, 1});
      extent = larger(extent, source.size());
    }
  }
  Index count() const { return Index(sources.size()); }
};

}  // namespace

const TileKernels& tileKernels(ElementType type) {
  return type == ElementType::Double ? dispatch<TileKernelsFor, double>() : dispatch<TileKernelsFor, float>();
}

Index planesToStack(Index planes, Index lanes, Index planeBytes) {
  Index stacked = 1;
  while (2 * stacked * lanes * planeBytes <= tileBytes / 2 && planes % (2 * stacked * lanes) == 0) stacked *= 2;
  return stacked;
}

Tile TileTask::load(const Planes& from, std::byte* buffer) const {
  const BoxRows rows(*this, from, source);
  if (rows.isTile()) return {rows.row(0, 0), source, lanes};
  // Whatever the spare lanes held could be subnormal, and slow.
  if (planes < lanes) std::memset(buffer, 0, source.count() * lanes * from.elementBytes);
  rows.move(buffer, true);
  return {buffer, source, lanes};
}

Tile TileTask::prepare(const Planes& to, std::byte* buffer) const {
  const BoxRows rows(*this, to, result);
  return {rows.isTile() ? rows.row(0, 0) : buffer, result, lanes};
}

void TileTask::store(const Planes& to, const Tile& tile) const {
  const BoxRows rows(*this, to, result);
  if (tile.data != rows.row(0, 0)) rows.move(tile.data, false);
}

void Tiling::run(FunctionRef<Range(int, Range)> reach, FunctionRef<void(const TileTask&)> body) const {
  Bands bands[ops::planeAxes];
  for (int a = 0; a < ops::planeAxes; ++a) bands[a] = Bands(a, resultSize[a], resultSize[a], reach);
  const auto bytes = [&] { return bands[0].extent * bands[1].extent * bands[2].extent * lanes * elementBytes; };
  for (int a = 0; a < ops::planeAxes; ++a) {
    while (bytes() > tileBytes && bands[a].size > 1) {
      Bands halves(a, resultSize[a], ceilDiv(bands[a].size, 2), reach);
      if (halves.extent * 10 > bands[a].extent * 7) break;  // they would mostly load the same elements twice
      bands[a] = std::move(halves);
    }
  }

  const Index together = interleaved > 1 ? interleaved : planes;  // a group of lanes stays within these
  const Index groups = ceilDiv(together, lanes);
  const Index boxes = bands[0].count() * bands[1].count() * bands[2].count();
  const Index bufferBytes = roundUp(bytes(), maxVectorBytes);
  const Index cost = bands[0].size * bands[1].size * bands[2].size * lanes * resultCost + bytes() / elementBytes;
  parallelFor(planes / together * groups * boxes, cost, [&](Index begin, Index end) {
    const Scratch<Cpu> memory({}, buffers * bufferBytes);
    for (Index t = begin; t < end; ++t) {
      const Index group = t / boxes;
      const Index lane = group % groups * lanes;
      const Index plane = group / groups * together + lane;
      TileTask task{{}, {}, plane, smaller(lanes, together - lane), lanes, interleaved, memory.get(), bufferBytes};
      for (Index a = ops::planeAxes - 1, box = t % boxes; a >= 0; box /= bands[a--].count()) {
        const Index band = box % bands[a].count();
        task.source.axis[a] = bands[a].sources[band];
        task.result.axis[a] = {band * bands[a].size, smaller((band + 1) * bands[a].size, resultSize[a])};
      }
      body(task);
    }
  });
}

}  // namespace rk::cpu
