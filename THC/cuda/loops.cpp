#include "THC/cuda/loops.hpp"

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
