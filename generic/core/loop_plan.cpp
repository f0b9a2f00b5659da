#include "generic/core/loop_plan.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "generic/core/error.hpp"
#include "generic/core/layout.hpp"
#include "generic/core/overlap.hpp"

namespace rk {
namespace {

constexpr int done = -1;
using Loop = LoopPlan::Loop;

void describeOperands(LoopPlan& plan, Operands operands) {
  plan.operands = int(operands.size());
  plan.ordered = false;
  for (int k = 0; k < plan.operands; ++k) {
    plan.data[k] = operands[k].data;
    plan.type[k] = operands[k].type;
    plan.isScalar[k] = operands[k].isScalar();
  }
}

// One loop for each dimension of `shape` longer than 1, in logical order.
int layOut(LoopPlan& plan, Operands operands, Sizes shape) {
  plan.loop[0] = {elementCount(shape) > 0 ? 1 : 0, {}};
  plan.rank = 1;
  if (plan.loop[0].size == 0) return done;
  for (int k = 0; k < plan.operands; ++k) {
    Index strides[maxRank];
    if (!plan.isScalar[k] && !restride(operands[k], shape, strides)) return k;
    int rank = 0;
    for (int d = int(shape.size()) - 1; d >= 0; --d) {
      if (shape[d] == 1) continue;
      plan.loop[rank].size = shape[d];
      plan.loop[rank++].stride[k] = plan.isScalar[k] ? 0 : strides[d];
    }
    plan.rank = std::max(rank, 1);
  }
  return done;
}

// Stable, so that the loops along which `key` repeats stay in logical order, outermost.
void sortLoops(LoopPlan& plan, int key) {
  const auto before = [key](const Loop& a, const Loop& b) {
    const auto distance = [key](const Loop& loop) { return loop.stride[key] ? std::abs(loop.stride[key]) : LONG_MAX; };
    return distance(a) < distance(b);
  };
  for (Loop* next = plan.loop + 1; next < plan.loop + plan.rank; ++next) {
    std::rotate(std::upper_bound(plan.loop, next, *next, before), next, next + 1);
  }
}

void mergeLoops(LoopPlan& plan) {
  int last = 0;
  for (int d = 1; d < plan.rank; ++d) {
    Loop& inner = plan.loop[last];
    bool continues = true;
    for (int k = 0; k < plan.operands; ++k) continues &= plan.loop[d].stride[k] == inner.stride[k] * inner.size;
    if (continues) {
      inner.size *= plan.loop[d].size;
    } else if (++last != d) {
      plan.loop[last] = plan.loop[d];
    }
  }
  plan.rank = last + 1;
}

// A contiguous operand can take any shape, so the first that is not decides.
Sizes leadingShape(Operands operands) {
  for (const Operand& operand : operands) {
    if (!operand.isContiguous()) return operand.shape();
  }
  return operands[0].shape();
}

bool followsResult(const LoopPlan& plan, int k) {
  return plan.data[k] == plan.data[0] && sizeOf(plan.type[k]) == sizeOf(plan.type[0]) &&
         std::all_of(plan.loop, plan.loop + plan.rank,
                     [k](const Loop& loop) { return loop.stride[k] == loop.stride[0]; });
}

// The common case, kept short for the sake of small calls: contiguous operands that coincide or lie apart.
bool planFlat(LoopPlan& plan, Operands operands) {
  const Index count = operands[0].count();
  const auto extent = [&](int k) { return ByteRange{plan.data[k], plan.data[k] + count * sizeOf(plan.type[k])}; };
  const ByteRange result = extent(0);
  for (int k = 0; k < plan.operands; ++k) {
    plan.loop[0].stride[k] = plan.isScalar[k] ? 0 : 1;
    if (plan.isScalar[k]) continue;
    if (!operands[k].isContiguous() || operands[k].count() != count) return false;
    const ByteRange input = extent(k);
    if (input.intersects(result) && (input.begin != result.begin || input.end != result.end)) return false;
  }
  plan.loop[0].size = count;
  plan.rank = 1;
  return true;
}

}  // namespace

Index LoopPlan::count() const {
  Index total = 1;
  for (int d = 0; d < rank; ++d) total *= loop[d].size;
  return total;
}

void LoopPlan::advance(std::byte** pointers, int first, Index position) const {
  for (int d = first; position > 0; ++d) {
    const Index index = position % loop[d].size;
    position /= loop[d].size;
    for (int k = 0; k < operands; ++k) pointers[k] += index * loop[d].stride[k] * sizeOf(type[k]);
  }
}

void requireSameCount(Operands operands) {
  const Index count = operands[0].count();
  for (const Operand& operand : operands.subspan(1)) {
    require(operand.isScalar() || operand.count() == count,
            "inconsistent tensor size, expected {} and {} to have the same number of elements", operands[0].shape(),
            operand.shape());
  }
}

int planMap(LoopPlan& plan, Operands operands) {
  describeOperands(plan, operands);
  if (planFlat(plan, operands)) return done;
  requireSameCount(operands);
  if (const int misfit = layOut(plan, operands, leadingShape(operands)); misfit != done) return misfit;
  for (int k = 1; k < plan.operands; ++k) {
    if (!followsResult(plan, k) && overlaps(operands[0], operands[k])) return k;
  }
  const SelfOverlap overlap = selfOverlap(operands[0]);
  plan.ordered = overlap != SelfOverlap::None;
  // An expanded result still sees each element's writes in logical order after sorting.
  if (overlap != SelfOverlap::Other) sortLoops(plan, 0);
  mergeLoops(plan);
  return done;
}

int planReduce(LoopPlan& plan, Operands operands, int results) {
  const Operands inputs(operands.data() + results, operands.size() - results);
  requireSameCount(inputs);
  describeOperands(plan, operands);
  const Sizes shape = operands[0].isScalar() ? leadingShape(inputs) : inputs[0].shape();
  Operand expanded[maxOperands];
  Layout layouts[maxOperands];
  std::copy(operands.begin(), operands.end(), expanded);
  for (int k = 0; k < results && !plan.isScalar[k]; ++k) {
    layouts[k] = operands[k];
    layouts[k].expandInPlace(shape);
    expanded[k] = layouts[k];
  }
  if (const int misfit = layOut(plan, {expanded, operands.size()}, shape); misfit != done) return misfit;
  sortLoops(plan, results);
  mergeLoops(plan);
  return done;
}

}  // namespace rk
