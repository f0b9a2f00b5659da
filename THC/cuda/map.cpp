#include "THC/cuda/map.hpp"

namespace rk::cuda {
namespace {

template <class Test>
bool anyTensor(const LoopPlan& plan, int first, const Test& test) {
  for (int k = first; k < plan.operands; ++k) {
    if (!plan.isScalar[k] && test(k)) return true;
  }
  return false;
}

bool isVectors(const LoopPlan& plan, int k, ElementType type) {
  const Index lanes = mapLanes(type);
  return plan.type[k] == type && plan.loop[0].stride[k] == 1 &&
         reinterpret_cast<uintptr_t>(plan.data[k]) % (lanes * sizeOf(type)) == 0 &&
         std::all_of(plan.loop + 1, plan.loop + plan.rank, [&](auto& loop) { return loop.stride[k] % lanes == 0; });
}

// The loop along which a transposed input is contiguous, or zero if there is none.
int crossingLoop(const LoopPlan& plan) {
  for (int d = 1; d < plan.rank && !plan.ordered; ++d) {
    if (anyTensor(plan, 1, [&](int k) { return plan.loop[d].stride[k] == 1 && plan.loop[0].stride[k] > 1; })) return d;
  }
  return 0;
}

// As many rows as a 32-byte sector has elements, but at most half a warp.
Bands bandsOf(const Loops& loops, ElementType type) {
  const Index rows = smaller(32 / sizeOf(type), 16);
  const Index packsPerRow = loops.size[0].value();
  const Index packsPerBand = rows * packsPerRow;
  return {loops.packs - loops.packs % packsPerBand, packsPerRow, Divisor(packsPerBand), std::countr_zero(size_t(rows))};
}

void start(Device device, const MapKernel& kernel, const LoopPlan& plan) {
  const bool onHalves =
      kernel.entry.startOnHalves && anyTensor(plan, 0, [&](int k) { return plan.type[k] == ElementType::Half; });
  const ElementType stored = onHalves ? ElementType::Half : kernel.type;
  const int crossing = crossingLoop(plan);
  LoopPlan::Loop loops[Loops::most];
  std::copy_n(plan.loop, plan.rank, loops);
  if (crossing > 1) std::swap(loops[1], loops[crossing]);

  MapJob job;
  job.loops = Loops({loops, size_t(plan.rank)}, plan.ordered ? 1 : mapLanes(stored));
  if (crossing > 0) job.bands = bandsOf(job.loops, stored);
  job.readsVectors = !anyTensor(plan, 1, [&](int k) { return !isVectors(plan, k, stored); });
  for (int k = 0; k < plan.operands; ++k) job.port[k] = Port(plan, k, plan.loop[0].stride[k], kernel.type);
  job.threads = plan.ordered ? smaller(job.loops.packs, independentElements(plan)) : job.loops.packs;
  job.choice = kernel.entry.choice;
  job.op = kernel.op;
  (onHalves ? kernel.entry.startOnHalves : kernel.entry.start)(device, job);
}

}  // namespace

void runMap(Device device, const MapKernel& kernel, const LoopPlan& plan) {
  if (plan.loop[0].size == 0) return;
  forEachPart(plan, [&](const LoopPlan& part) { start(device, kernel, part); });
}

}  // namespace rk::cuda
