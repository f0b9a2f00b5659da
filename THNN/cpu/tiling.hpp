// Cuts a list of planes into tiles that fit the cache, shares them among threads, and moves them in and out.
#pragma once

#include <array>

#include "TH/cpu/engines.hpp"
#include "THNN/cpu/tile_kernels.hpp"
#include "generic/core/function_ref.hpp"

namespace rk::cpu {

using Extent = std::array<Index, ops::planeAxes>;

const TileKernels& tileKernels(ElementType type);

// The result itself if it is contiguous and of its compute type, or else a stand-in until commit().
class DenseResult : public Temp<Cpu> {
 public:
  explicit DenseResult(const View<Cpu>& result)
      : Temp(result.isContiguous() && result.type == computeType(result.type)
                 ? Temp(result)
                 : Temp({}, computeType(result.type), result.shape)),
        result_(result) {}

  void commit() const {
    if (ownsMemory()) copy(result_, *this);
  }

 private:
  const View<Cpu>& result_;
};

// Contiguous planes.
struct Planes {
  std::byte* data;
  Index elementBytes;
  Extent size;
};

// Small planes of two axes are treated as slices of one volume, so that a tile is worth setting up. This says
// how many, leaving a whole number of volumes for each lane.
Index planesToStack(Index planes, Index lanes, Index planeBytes);

// One thread's piece of work: a box of the result, for as many planes as there are lanes.
struct TileTask {
  Box source;
  Box result;
  Index plane;        // the first
  Index planes;       // the other lanes are spare
  Index lanes;        // one, or a whole vector
  Index interleaved;  // how many planes alternate in memory
  std::byte* memory;
  Index bufferBytes;

  // Room for a tile of any box between the source and the result. A tile of indices takes two.
  std::byte* buffer(int i) const { return memory + i * bufferBytes; }

  // These use the planes' own memory if it has a tile's layout, and otherwise the buffer.
  Tile load(const Planes& from, std::byte* buffer) const;
  Tile prepare(const Planes& to, std::byte* buffer) const;
  void store(const Planes& to, const Tile& tile) const;
};

struct Tiling {
  static constexpr int buffers = 4;

  Index planes;
  Index interleaved;  // 1, or the size of a further last axis, each element of which counts as a plane
  Index lanes;
  Index elementBytes;
  Extent resultSize;
  Index resultCost;  // in additions, for one element

  // reach(axis, range) is the range of the source that a range of the result needs.
  void run(FunctionRef<Range(int, Range)> reach, FunctionRef<void(const TileTask&)> body) const;
};

}  // namespace rk::cpu
