#include "THC/cuda/block.cuh"
#include "THC/cuda/packs.cuh"
#include "THC/cuda/scan_job.hpp"

namespace rk::cuda {
namespace {

using ops::Running;

// T is float, double or long: what the elements are computed in.
template <class T>
struct ScanLoop {
  using W = Wide<T>;
  static constexpr int threads = Teams::threads;
  static constexpr int lanes = ScanJob::lanes;
  using Threads = grid::Threads<threads>;

  ScanJob job;

  __device__ void operator()(Index group, Block<threads>) const {
    __shared__ W totals[2][threads];  // the steps of a scan go from one to the other
    __shared__ W carried[threads];    // by each team's leader: the total before the packs in hand
    const Teams& teams = job.teams;
    const Index piece = job.pieces.peel(group);
    const Index end = smaller(job.length, (piece + 1) * job.pieceLength);
    const auto eachMember = [&](const auto& work) {
      Threads::each(threads, [&](int thread) {
        const Index line = group * teams.perBlock() + teams.teamOf(thread);
        if (line < job.lines) work(thread, line, teams.memberOf(thread));
      });
    };
    const auto totalOf = [&](Index line) { return static_cast<W*>(job.totals) + line * job.pieces.value() + piece; };

    eachMember([&](int thread, Index line, int) {
      carried[thread] = job.result.data && piece > 0 ? totalOf(line)[-1] : identity();
    });
#pragma unroll 1
    for (Index first = piece * job.pieceLength; first < end; first += teams.size() * lanes) {
      eachMember([&](int thread, Index line, int member) {
        totals[0][thread] = scanPack(line, first + member * lanes, member == 0 ? carried[thread] : identity(), false);
      });
      int side = 0;
#pragma unroll 1
      for (int gap = 1; gap < teams.size(); gap *= 2, side ^= 1) {
        eachMember([&](int thread, Index, int member) {
          const W own = totals[side][thread];
          totals[side ^ 1][thread] = member < gap ? own : extend(totals[side][thread - gap * teams.spacing()], own);
        });
      }
      eachMember([&](int thread, Index line, int member) {
        const W before = member == 0 ? carried[thread] : totals[side][thread - teams.spacing()];
        if (job.result.data) scanPack(line, first + member * lanes, before, true);
        if (member == 0) carried[thread] = totals[side][thread + (teams.size() - 1) * teams.spacing()];
      });
    }
    eachMember([&](int thread, Index line, int member) {
      if (member == 0 && !job.result.data) *totalOf(line) = carried[thread];
    });
  }

 private:
  __device__ W identity() const {
    return job.kind == Running::Sum ? ops::emptyTotal<Running::Sum, W> : ops::emptyTotal<Running::Product, W>;
  }
  __device__ W extend(W total, W value) const {
    return job.kind == Running::Sum ? ops::extendedTotal<Running::Sum>(total, value)
                                    : ops::extendedTotal<Running::Product>(total, value);
  }

  // Returns the total after the pack that starts at `place`.
  __device__ W scanPack(Index line, Index place, W total, bool writes) const {
    if (place >= job.length) return total;
    const Index within = job.inner.peel(line);
    const Index offset = (line * job.length + place) * job.inner.value() + within;
    const int width = int(smaller(lanes, job.length - place));
    Pack<W, lanes> values = readAs<W, lanes, T>(job.source, offset, width);
#pragma unroll
    for (int l = 0; l < lanes; ++l) values.lane[l] = total = l < width ? extend(total, values.lane[l]) : total;
    if (writes) writeAs<T>(job.result, offset, width, values);
    return total;
  }
};

template <class W>
void writeTerms(Device device, const Port& result, Index count, const ops::Progression<W>& progression) {
  launch(device, count, [=] __device__(Index i) { store(result.type, result.data, i, progression(W(i))); });
}

}  // namespace

void startScan(Device device, const ScanJob& job) {
  const Index blocks = ceilDiv(job.lines, job.teams.perBlock()) * job.pieces.value();
  switch (computeType(job.source.type)) {
    case ElementType::Float: return launchBlocks<Teams::threads>(device, blocks, ScanLoop<float>{job});
    case ElementType::Double: return launchBlocks<Teams::threads>(device, blocks, ScanLoop<double>{job});
    default: return launchBlocks<Teams::threads>(device, blocks, ScanLoop<long>{job});
  }
}

void startProgression(Device device, const Port& result, Index count, const ops::Progression<long>& progression) {
  writeTerms(device, result, count, progression);
}

void startProgression(Device device, const Port& result, Index count, const ops::Progression<double>& progression) {
  writeTerms(device, result, count, progression);
}

}  // namespace rk::cuda
