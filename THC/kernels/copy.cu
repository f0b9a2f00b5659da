#include "THC/cuda/block.cuh"
#include "THC/cuda/copy_job.hpp"
#include "THC/cuda/packs.cuh"

namespace rk::cuda {
namespace {

template <class S>
struct CopyLoop {
  static constexpr int lanes = mapLanes(typeOf<S>);

  MapJob job;

  static void start(Device device, const MapJob& job) { launch(device, job.threads, CopyLoop{job}); }

  __device__ void operator()(Index first) const {
    const Port& result = job.port[0];
    const Port& source = job.port[1];
#pragma unroll 1
    for (Index pack = first; pack < job.loops.packs; pack += job.threads) {
      Index offset[2] = {};
      const int width = job.loops.widthAt(job.loops.advance(job.bands.packOf(pack), offset));
      const Pack<S, lanes> values =
          source.data ? loadPack<S, lanes>(reinterpret_cast<const S*>(source.data) + offset[1], source.step, width)
                      : repeatedScalar<S, lanes>(source);
      visitType(result.type, [&](auto stored) {
        using To = decltype(stored);
        storePack(reinterpret_cast<To*>(result.data) + offset[0], result.step, width, convertPack<To>(values));
      });
    }
  }
};

template <class S>
struct TransposeTiles {
  static constexpr int side = TransposeJob::side;
  static constexpr int threads = 128;
  static constexpr int linesAtOnce = threads / side;
  static constexpr int turns = side / linesAtOnce;
  // Keeps the elements of a column in different banks.
  static constexpr int padding = sizeof(S) < 4 ? 4 / sizeof(S) : 1;
  using Tile = S[side][side + padding];  // [across][down]

  TransposeJob job;

  __device__ void operator()(Index index, Block<threads> block) const {
    __shared__ Tile tile;
    const Index left = job.tilesAcross.peel(index) * side;
    const Index top = job.tilesDown.peel(index) * side;
    Index offset[2];
    for (int k = 0; k < 2; ++k) offset[k] = left * job.across.stride[k] + top * job.down.stride[k];
    job.outer.advance(index, offset);
    const int width = int(smaller(side, job.across.size - left));
    const int height = int(smaller(side, job.down.size - top));

    block.forEach(threads, [&](Index thread) {
      read(tile, reinterpret_cast<const S*>(job.source) + offset[1], int(thread), width, height);
    });
    block.forEach(threads, [&](Index thread) {
      visitType(job.resultType, [&](auto stored) {
        write(reinterpret_cast<decltype(stored)*>(job.result) + offset[0], tile, int(thread), width, height);
      });
    });
  }

 private:
  // Neighbouring threads go down. Every load starts before any is waited for.
  __device__ void read(Tile& tile, const S* corner, int thread, int width, int height) const {
    const int x = thread / side;
    const int y = thread % side;
    if (y >= height) return;
    const S* first = corner + x * job.across.stride[1] + y * job.down.stride[1];
    S values[turns];
#pragma unroll
    for (int turn = 0; turn < turns; ++turn) {
      values[turn] = x + turn * linesAtOnce < width ? first[turn * linesAtOnce * job.across.stride[1]] : S{};
    }
#pragma unroll
    for (int turn = 0; turn < turns; ++turn) tile[x + turn * linesAtOnce][y] = values[turn];
  }

  // Neighbouring threads go across.
  template <class To>
  __device__ void write(To* corner, const Tile& tile, int thread, int width, int height) const {
    const int x = thread % side;
    if (x >= width) return;
    To* next = corner + x * job.across.stride[0] + thread / side * job.down.stride[0];
#pragma unroll 1
    for (int y = thread / side; y < height; y += linesAtOnce, next += linesAtOnce * job.down.stride[0]) {
      *next = convert<To>(tile[x][y]);
    }
  }
};

template <class S>
constexpr MapEntry entryFor{CopyLoop<S>::start, nullptr, 0};

// visitType is for device code too, where a launch is not allowed.
template <class... S>
struct CopyKernels {
  static const MapEntry& entry(ElementType source) {
    const MapEntry* found = nullptr;
    ((found = source == typeOf<S> ? &entryFor<S> : found), ...);
    return *found;
  }

  static void transpose(Device device, ElementType source, const TransposeJob& job) {
    const Index tiles = job.tilesAcross.value() * job.tilesDown.value() * job.outer.packs;
    ((source == typeOf<S> ? launchBlocks<TransposeTiles<S>::threads>(device, tiles, TransposeTiles<S>{job}) : void()),
     ...);
  }
};

using Kernels = CopyKernels<unsigned char, char, short, int, long, float, double, Half>;

}  // namespace

const MapEntry& copyEntry(ElementType source) { return Kernels::entry(source); }

void startTranspose(Device device, ElementType source, const TransposeJob& job) {
  Kernels::transpose(device, source, job);
}

}  // namespace rk::cuda
