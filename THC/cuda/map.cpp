#include "THC/cuda/map.hpp"

namespace rk::cuda {
namespace {

bool touchesHalves(const LoopPlan& plan) {
  for (int k = 0; k < plan.operands; ++k) {
    if (!plan.isScalar[k] && plan.type[k] == ElementType::Half) return true;
  }
  return false;
}

}  // namespace

void runMap(Device device, const MapKernel& kernel, const LoopPlan& plan) {
  if (plan.loop[0].size == 0) return;
  const bool onHalves = kernel.entry.startOnHalves && touchesHalves(plan);
  const int width = plan.ordered ? 1 : mapLanes(onHalves ? ElementType::Half : kernel.type);

  MapJob job;
  job.loops = Loops({plan.loop, size_t(smaller(plan.rank, Loops::most))}, width);
  for (int k = 0; k < plan.operands; ++k) job.port[k] = Port(plan, k, plan.loop[0].stride[k], kernel.type);
  job.threads = plan.ordered ? smaller(job.loops.packs, independentElements(plan)) : job.loops.packs;
  job.choice = kernel.entry.choice;
  job.op = kernel.op;

  Index launches = 1;
  for (int d = job.loops.rank; d < plan.rank; ++d) launches *= plan.loop[d].size;
  for (Index outer = 0; outer < launches; ++outer) {
    std::byte* data[maxOperands];
    std::copy_n(plan.data, plan.operands, data);
    plan.advance(data, job.loops.rank, outer);
    for (int k = 0; k < plan.operands; ++k) job.port[k].data = plan.isScalar[k] ? nullptr : data[k];
    (onHalves ? kernel.entry.startOnHalves : kernel.entry.start)(device, job);
  }
}

}  // namespace rk::cuda
