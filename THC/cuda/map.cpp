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

// How many of the first elements a flat job can take. Few are not worth a second launch for the rest.
Index flatElements(const LoopPlan& plan, ElementType type) {
  constexpr Index worthTwoLaunches = Index{1} << 21;
  const auto isIrregular = [&](int k) {
    return plan.type[k] != type || plan.loop[0].stride[k] != 1 ||
           reinterpret_cast<uintptr_t>(plan.data[k]) % (mapLanes(type) * sizeOf(type)) != 0;
  };
  if (plan.rank > 1 || anyTensor(plan, 0, isIrregular)) return 0;
  const Index count = plan.loop[0].size;
  const Index rest = count % (Index{2} * mapLanes(type));
  return rest == 0 || count >= worthTwoLaunches ? count - rest : 0;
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
  for (int k = 0; k < plan.operands; ++k) job.port[k] = Port(plan, k, plan.loop[0].stride[k], kernel.type);
  job.choice = kernel.entry.choice;
  job.op = kernel.op;
  const auto launch = [&](Index innermost, bool isFlat) {
    if (innermost == 0) return;
    loops[0].size = innermost;
    job.isFlat = isFlat;
    job.loops = Loops({loops, size_t(plan.rank)}, plan.ordered ? 1 : mapLanes(stored));
    if (crossing > 0) job.bands = bandsOf(job.loops, stored);
    job.threads =
        plan.ordered ? smaller(job.loops.packs, independentElements(plan)) : job.loops.packs / (isFlat ? 2 : 1);
    (onHalves ? kernel.entry.startOnHalves : kernel.entry.start)(device, job);
  };
  const Index flat = flatElements(plan, stored);
  launch(flat, true);
  for (Port& port : std::span(job.port, plan.operands)) port.data += port.data ? flat * sizeOf(stored) : 0;
  launch(plan.loop[0].size - flat, false);
}

}  // namespace

void runMap(Device device, const MapKernel& kernel, const LoopPlan& plan) {
  if (plan.loop[0].size == 0) return;
  forEachPart(plan, [&](const LoopPlan& part) { start(device, kernel, part); });
}

}  // namespace rk::cuda
