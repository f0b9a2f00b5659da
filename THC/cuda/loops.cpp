#include "THC/cuda/loops.hpp"

#include <algorithm>
#include <cstring>

namespace rk::cuda {

Loops::Loops(std::span<const LoopPlan::Loop> loops, int width) : width(width), packs(1) {
  static constexpr LoopPlan::Loop single[] = {{1, {}}};
  if (loops.empty()) loops = single;
  rank = int(loops.size());
  length = loops[0].size;
  for (int d = 0; d < rank; ++d) {
    const Index together = d == 0 ? width : 1;
    const Index count = ceilDiv(loops[d].size, together);
    packs *= count;
    if (d + 1 < rank) size[d] = Divisor(count);
    for (int k = 0; k < maxOperands; ++k) stride[d][k] = loops[d].stride[k] * together;
  }
}

void forEachPart(const LoopPlan& plan, FunctionRef<void(const LoopPlan&)> body) {
  if (plan.rank <= Loops::most) return body(plan);
  LoopPlan part = plan;
  part.rank = Loops::most;
  for (Index outer = 0, parts = plan.count() / part.count(); outer < parts; ++outer) {
    std::copy_n(plan.data, plan.operands, part.data);
    plan.advance(part.data, part.rank, outer);
    body(part);
  }
}

Port::Port(const LoopPlan& plan, int k, Index step, ElementType computed)
    : data(plan.isScalar[k] ? nullptr : plan.data[k]), step(step), type(plan.type[k]), scalar{} {
  if (!plan.isScalar[k]) return;
  visitType(type, [&](auto given) {
    std::memcpy(&given, plan.data[k], sizeof given);
    visitType(computed, [&](auto wanted) {
      wanted = elementCast<decltype(wanted)>(given);
      std::memcpy(scalar, &wanted, sizeof wanted);
    });
  });
}

}  // namespace rk::cuda
