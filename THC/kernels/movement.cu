#include "THC/cuda/block.cuh"
#include "THC/cuda/movement_job.hpp"
#include "THC/cuda/packs.cuh"
#include "THC/cuda/words.cuh"

namespace rk::cuda {
namespace {

constexpr int threads = 256;
constexpr int bytesEach = MaskChunks::length / threads;

__device__ int bitsSet(unsigned bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return std::popcount(bits);
#endif
}

__device__ void moveElement(Index bytes, std::byte* to, Index toIndex, const std::byte* from, Index fromIndex) {
  const auto moveAs = [&](auto word) {
    using Word = decltype(word);
    reinterpret_cast<Word*>(to)[toIndex] = reinterpret_cast<const Word*>(from)[fromIndex];
  };
  bytes == 16 ? moveAs(Pack<uint64_t, 2>{}) : visitWord(bytes, moveAs);
}

// One thread's share of a chunk, as a bit for each byte that is above `limit`.
__device__ unsigned marksOf(const MaskChunks& chunks, Index chunk, Index thread, int limit = 0) {
  const Index first = chunk * MaskChunks::length + thread * bytesEach;
  if (first >= chunks.bytes) return 0;
  const auto pack =
      loadPack<unsigned char, bytesEach>(chunks.mask + first, 1, int(smaller(bytesEach, chunks.bytes - first)));
  unsigned marks = 0;
#pragma unroll
  for (int l = 0; l < bytesEach; ++l) marks |= unsigned(pack.lane[l] > limit) << l;
  return marks;
}

// Calls visit(how many marks come before it, its place) for each mark. A block first lists the marks of its chunk, so
// that neighbouring threads then visit neighbouring marks.
template <class Visit>
struct EachMark {
  MaskChunks chunks;
  Visit visit;

  __device__ void operator()(Index chunk, Block<threads> block) const {
    __shared__ uint16_t places[MaskChunks::length];
    const Index before = chunks.before[chunk];
    if (chunks.before[chunk + 1] == before) return;
    const auto countOf = [&](Index thread) { return bitsSet(marksOf(chunks, chunk, thread)); };
    const auto list = [&](Index thread, int end) {
      const unsigned marks = marksOf(chunks, chunk, thread);
      for (int l = bytesEach - 1; l >= 0; --l) {
        if (marks >> l & 1) places[--end] = uint16_t(thread * bytesEach + l);
      }
    };
    const int count = block.scan(threads, 0, countOf, Plus{}, list);
    block.forEach(count, [&](Index i) { visit(before + i, chunk * MaskChunks::length + places[i]); });
  }
};

template <class Visit>
void forEachMark(Device device, const MaskChunks& chunks, const Visit& visit) {
  launchBlocks<threads>(device, ceilDiv(chunks.bytes, MaskChunks::length), EachMark<Visit>{chunks, visit});
}

}  // namespace

void startCounting(Device device, const MaskChunks& chunks, Index* counts, Index* flag) {
  const Index blocks = ceilDiv(chunks.bytes, MaskChunks::length);
  launchBlocks<threads>(device, blocks, [=] __device__(Index chunk, Block<threads> block) {
    const auto countOf = [&](Index thread) {
      if (marksOf(chunks, chunk, thread, 1) != 0) *flag = 1;
      return bitsSet(marksOf(chunks, chunk, thread));
    };
    const int count = block.reduce(threads, 0, countOf, Plus{});
    block.once([&] {
      if (chunk == 0) counts[0] = 0;
      counts[chunk + 1] = count;
    });
  });
}

void startSelecting(Device device, const MaskChunks& chunks, std::byte* packed, std::byte* spread, Index elementBytes,
                    bool packs) {
  forEachMark(device, chunks, [=] __device__(Index order, Index place) {
    packs ? moveElement(elementBytes, packed, order, spread, place)
          : moveElement(elementBytes, spread, place, packed, order);
  });
}

void startLocating(Device device, const MaskChunks& chunks, const Subscripts& subscripts) {
  forEachMark(device, chunks, [=] __device__(Index order, Index place) {
    Index* row = subscripts.rows + order * subscripts.rank;
    for (int d = subscripts.rank - 1; d >= 0; --d) row[d] = subscripts.size[d].peel(place);
  });
}

void startJoining(Device device, const JoinJob& job) {
  launch(device, job.rows * job.columns.value(), [=] __device__(Index row) {
    const Index column = job.columns.peel(row);
    const Index p = firstWhere(0, job.pieces - 1, [&](Index i) { return job.start[i + 1] > column; });
    const Index from = row * (job.start[p + 1] - job.start[p]) + column - job.start[p];
    moveElement(job.unitBytes, job.result, row * job.pitch + column, job.piece[p], from);
  });
}

}  // namespace rk::cuda
