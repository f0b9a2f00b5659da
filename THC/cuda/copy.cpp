#include "THC/cuda/copy.hpp"

#include <cstdlib>

#include "THC/cuda/copy_job.hpp"
#include "THC/cuda/map.hpp"
#include "generic/core/overlap.hpp"

namespace rk::cuda {
namespace {

// A narrower tile would leave most of its threads idle.
constexpr Index narrowestTile = 12;

// The loop to pair with the innermost in tiles, or zero if the copy needs none.
int loopToTile(const LoopPlan& plan) {
  if (plan.ordered || plan.loop[0].size < narrowestTile || plan.rank > Loops::most + 2) return 0;
  const auto step = [&](int d) { return std::abs(plan.loop[d].stride[1]); };
  int best = 0;
  for (int d = 1; d < plan.rank; ++d) {
    if (plan.loop[d].size >= narrowestTile && step(d) != 0 && step(d) < step(best)) best = d;
  }
  return best;
}

void transpose(Device device, const LoopPlan& plan, int down) {
  LoopPlan::Loop outer[Loops::most];
  std::copy(plan.loop + down + 1, plan.loop + plan.rank, std::copy(plan.loop + 1, plan.loop + down, outer));
  const auto tiles = [&](int d) { return Divisor(ceilDiv(plan.loop[d].size, TransposeJob::side)); };
  startTranspose(device, plan.type[1],
                 {plan.loop[0], plan.loop[down], tiles(0), tiles(down), Loops({outer, size_t(plan.rank - 2)}, 1),
                  plan.data[0], plan.data[1], plan.type[0]});
}

}  // namespace

Index independentElements(const LoopPlan& plan) {
  if (!plan.ordered) return plan.count();
  Index sizes[maxRank];
  Index strides[maxRank];
  Index distinct = 1;
  for (int d = 0; d < plan.rank; ++d) {
    sizes[d] = plan.loop[d].size;
    strides[d] = plan.loop[d].stride[0];
    if (strides[d] != 0) distinct *= sizes[d];
    if (strides[d] != 0 && d > 0 && strides[d - 1] == 0) return 1;
  }
  return selfOverlap({plan.data[0], sizes, strides, plan.rank, plan.type[0]}) == SelfOverlap::Other ? 1 : distinct;
}

void runMap(Device device, CopyKernel, const LoopPlan& plan) {
  const LoopPlan::Loop& inner = plan.loop[0];
  if (inner.size == 0) return;
  if (plan.rank == 1 && inner.stride[0] == 1 && inner.stride[1] == 1 && plan.type[0] == plan.type[1]) {
    if (plan.data[0] == plan.data[1]) return;
    const Index bytes = inner.size * sizeOf(plan.type[0]);
    return check(cudaMemcpyAsync(plan.data[0], plan.data[1], bytes, cudaMemcpyDefault, streamOf(device)));
  }
  if (const int down = loopToTile(plan)) return transpose(device, plan, down);
  const ElementType read = plan.type[plan.isScalar[1] ? 0 : 1];
  runMap(device, MapKernel{copyEntry(read), {}, read}, plan);
}

}  // namespace rk::cuda
