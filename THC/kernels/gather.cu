#include "THC/cuda/gather_job.hpp"
#include "THC/cuda/launch.cuh"
#include "THC/cuda/map_job.hpp"
#include "THC/cuda/packs.cuh"
#include "THC/cuda/words.cuh"

namespace rk::cuda {
namespace {

using Job = TransferJob;

// A thread's pack.
struct Position {
  const Job& job;
  Index offset[Job::slots] = {};
  int width;

  __device__ Position(const Job& job, Index pack) : job(job) {
    width = job.loops.widthAt(job.loops.advance(pack, offset));
  }

  __device__ Index rank() const { return offset[Job::rankSlot]; }
  __device__ Index index(int lane) const { return job.index[offset[Job::indexSlot] + lane * job.indexStep]; }
  __device__ Index inTable(Index index) const { return offset[Job::tableSlot] + (index - job.base) * job.tableAlong; }

  // For a sorted index.
  __device__ Index wordAt(Index rank) const { return job.index[offset[Job::indexSlot] + rank]; }
  __device__ Index indexAt(Index rank) const { return job.format.keyOf(wordAt(rank)); }
  __device__ Index inList(Index other) const {
    return offset[Job::listSlot] + (job.format.placeOf(wordAt(other)) - rank()) * job.listAlong;
  }
};

template <class Word>
inline constexpr int lanesOf = mapLanes(typeOf<std::conditional_t<sizeof(Word) == 1, char, std::make_signed_t<Word>>>);

template <class Word>
struct Gather {
  static constexpr int lanes = lanesOf<Word>;
  Job job;

  __device__ void operator()(Index pack) const {
    const Position at(job, pack);
    const auto* table = reinterpret_cast<const Word*>(job.table.data);
    Pack<Word, lanes> values;
    if (job.indexStep == 0) {
      values = loadPack<Word, lanes>(table + at.inTable(at.index(0)), job.table.step, at.width);
    } else {
      const auto indices = loadPack<Index, lanes>(job.index + at.offset[Job::indexSlot], job.indexStep, at.width);
#pragma unroll
      for (int l = 0; l < lanes; ++l) {
        values.lane[l] = l < at.width ? table[at.inTable(indices.lane[l]) + l * job.table.step] : 0;
      }
    }
    storePack(reinterpret_cast<Word*>(job.list.data) + at.offset[Job::listSlot], job.list.step, at.width, values);
  }
};

// Of equal indices, only the last writes.
template <class Word>
struct Scatter {
  static constexpr int lanes = lanesOf<Word>;
  Job job;

  __device__ void operator()(Index pack) const {
    const Position at(job, pack);
    const auto* list = reinterpret_cast<const Word*>(job.list.data);
    const Index index = list ? at.indexAt(at.rank()) : at.index(0);
    if (list && at.rank() + 1 < job.length && at.indexAt(at.rank() + 1) == index) return;
    storePack(reinterpret_cast<Word*>(job.table.data) + at.inTable(index), job.table.step, at.width,
              list ? loadPack<Word, lanes>(list + at.inList(at.rank()), job.list.step, at.width)
                   : repeatedScalar<Word, lanes>(job.list));
  }
};

// The first of each run of equal indices adds the whole run. T is float, double or long.
template <class T>
struct ScatterAdd {
  static constexpr int lanes = Job::addLanes;
  using Sums = Pack<T, lanes>;
  Job job;
  bool makesPartials;

  __device__ void operator()(Index pack) const {
    const Position at(job, pack);
    const Index first = makesPartials ? at.rank() << job.chunkShift : at.rank();
    const Index index = at.indexAt(first);
    const bool continuesRun = first > 0 && at.indexAt(first - 1) == index;
    if (continuesRun != makesPartials) return;

    Sums sums = makesPartials ? Sums{} : readAs<T, lanes>(job.table, at.inTable(index), at.width);
    const Index nextChunk = (first >> job.chunkShift) + 1;
    const Index end = smaller(job.length, nextChunk << job.chunkShift);
    Index rank = first;
#pragma unroll 1
    for (; rank < end && at.indexAt(rank) == index; ++rank) {
      const Sums values = readAs<T, lanes>(job.list, at.inList(rank), at.width);
#pragma unroll
      for (int l = 0; l < lanes; ++l) sums.lane[l] += values.lane[l] * T(job.scale);
    }
    if (makesPartials) return storePack(partialOf(at, at.rank()), job.partials.step, at.width, sums);
    if (rank == end) addPartials(at, nextChunk, index, sums);
    writeAs<T>(job.table, at.inTable(index), at.width, sums);
  }

 private:
  __device__ T* partialOf(const Position& at, Index chunk) const {
    return reinterpret_cast<T*>(job.partials.data) + at.offset[Job::partialSlot] + chunk * job.partialsAlong;
  }

  __device__ void addPartials(const Position& at, Index first, Index index, Sums& sums) const {
    const Index chunks = ((job.length - 1) >> job.chunkShift) + 1;
    const Index end = firstWhere(first, chunks, [&](Index c) { return at.indexAt(c << job.chunkShift) != index; });
#pragma unroll 4
    for (Index chunk = first; chunk < end; ++chunk) {
#pragma unroll
      for (int l = 0; l < lanes; ++l) sums.lane[l] += partialOf(at, chunk)[l < at.width ? l * job.partials.step : 0];
    }
  }
};

template <template <class> class Kernel>
void startMoving(Device device, const Job& job) {
  visitWord(sizeOf(job.table.type), [&](auto word) { launch(device, job.loops.packs, Kernel<decltype(word)>{job}); });
}

void startAdding(Device device, const Job& job, bool makesPartials) {
  switch (computeType(job.table.type)) {
    case ElementType::Float: return launch(device, job.loops.packs, ScatterAdd<float>{job, makesPartials});
    case ElementType::Double: return launch(device, job.loops.packs, ScatterAdd<double>{job, makesPartials});
    default: return launch(device, job.loops.packs, ScatterAdd<long>{job, makesPartials});
  }
}

}  // namespace

void startGather(Device device, const TransferJob& job) { startMoving<Gather>(device, job); }
void startScatter(Device device, const TransferJob& job) { startMoving<Scatter>(device, job); }
void startPartialSums(Device device, const TransferJob& job) { startAdding(device, job, true); }
void startScatterAdd(Device device, const TransferJob& job) { startAdding(device, job, false); }

}  // namespace rk::cuda
