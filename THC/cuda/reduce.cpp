#include "THC/cuda/reduce.hpp"

#include <cstring>
#include <vector>

namespace rk::cuda {
namespace {

using Loop = LoopPlan::Loop;

bool isKept(const Loop& loop) { return loop.stride[0] != 0; }

// The loops of one kind, with the strides of the inputs first.
struct LoopList {
  Loop loop[Loops::most];
  size_t count = 0;

  LoopList(const LoopPlan& plan, int results, bool kept) {
    for (const Loop& given : std::span(plan.loop, plan.rank)) {
      if (isKept(given) != kept) continue;
      loop[count] = {given.size, {}};
      std::rotate_copy(given.stride, given.stride + results, given.stride + plan.operands, loop[count++].stride);
    }
  }
  Loops packed(int width) const { return {{loop, count}, width}; }
};

void start(Device device, const ReduceEntry& entry, ReduceJob& job) {
  const Index pieces = job.teams.piecesFor(job.kept.packs, job.reduced.packs);
  job.pieces = Divisor(pieces);
  job.partialsEach = 0;
  if (pieces == 1) return entry.start(device, job);

  const Scratch<Device> partials(device, job.kept.packs * pieces * entry.stateBytes);
  job.partials = partials.get();
  entry.start(device, job);
  job.pieces = Divisor(1);
  job.partialsEach = pieces;
  job.teams = Teams(job.kept.packs, pieces, true);
  entry.start(device, job);
}

// For plans with more loops than a kernel takes. Contiguous copies, with the kept loops outermost, have two.
void reduceCopies(Device device, const ReduceKernel& kernel, const LoopPlan& plan, int results) {
  const auto viewOf = [&](int k) {
    Dims shape{1};
    Dims strides{0};
    for (const bool kept : {true, false}) {
      for (int d = plan.rank - 1; d >= 0; --d) {
        if (isKept(plan.loop[d]) != kept) continue;
        shape.append(k < results && !kept ? 1 : plan.loop[d].size);
        strides.append(plan.loop[d].stride[k]);
      }
    }
    return View<Device>(device, plan.type[k], plan.data[k], shape, strides);
  };
  std::vector<Temp<Device>> copies;
  copies.reserve(plan.operands);
  Operand operands[maxOperands];
  for (int k = 0; k < plan.operands; ++k) {
    operands[k] = plan.isScalar[k] ? Operand{plan.data[k], nullptr, nullptr, Operand::scalarRank, plan.type[k]}
                                   : copies.emplace_back(copyOf(viewOf(k))).operand();
  }
  detail::reduce(device, kernel, {operands, size_t(results)}, {operands + results, size_t(plan.operands - results)});
  for (int k = 0; k < results && !plan.isScalar[k]; ++k) copy(viewOf(k), operands[k]);
}

}  // namespace

void runReduce(Device device, const ReduceKernel& kernel, const LoopPlan& plan, int results) {
  const bool toHost = plan.isScalar[0];
  if (plan.count() == 0 && !toHost) return;
  const Index keptLoops = std::count_if(plan.loop, plan.loop + plan.rank, isKept);
  if (larger(keptLoops, plan.rank - keptLoops) > Loops::most) return reduceCopies(device, kernel, plan, results);

  const LoopList reduced(plan, results, false);
  const int inputs = plan.operands - results;
  ReduceJob job;
  job.kept = LoopList(plan, results, true).packed(1);
  job.reduced = reduced.packed(kernel.entry.lanes);
  job.results = results;
  job.elementsEach = plan.count() / job.kept.packs;
  job.teams = Teams(job.kept.packs, job.reduced.packs, !isKept(plan.loop[0]));
  job.reducer = kernel.reducer;
  for (int k = 0; k < inputs; ++k) {
    job.port[k] = Port(plan, results + k, reduced.count > 0 ? reduced.loop[0].stride[k] : 0, kernel.type);
  }

  Index numbers[maxOperands];  // room for one of any type
  const Scratch<Device> slots = toHost ? Scratch<Device>(device, sizeof numbers) : Scratch<Device>();
  for (int k = 0; k < results; ++k) {
    job.port[inputs + k] = Port(toHost ? slots.get() + k * sizeof(Index) : plan.data[k], plan.type[k]);
  }
  start(device, kernel.entry, job);
  if (!toHost) return;
  copyToHost(device, numbers, slots.get(), results * Index{sizeof(Index)});
  for (int k = 0; k < results; ++k) std::memcpy(plan.data[k], numbers + k, sizeOf(plan.type[k]));
}

}  // namespace rk::cuda
