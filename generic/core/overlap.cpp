#include "generic/core/overlap.hpp"

#include <algorithm>
#include <cstdlib>

namespace rk {
namespace {

// Whether the two are disjoint column ranges of one row-major block, as the gates of a recurrent
// cell are: modulo the block's pitch, their bytes then fall in separate intervals.
bool interleaved(const Operand& a, const Operand& b) {
  const auto widthWithin = [](const Operand& operand, Index pitch) {
    Index width = sizeOf(operand.type);
    for (int d = 0; d < operand.rank; ++d) {
      const Index step = operand.stride[d] * sizeOf(operand.type);
      if (step % pitch != 0) width += step < 0 ? pitch : (operand.size[d] - 1) * step;
    }
    return width;
  };
  for (int d = 0; d < a.rank; ++d) {
    const Index pitch = std::abs(a.stride[d]) * sizeOf(a.type);
    if (a.size[d] == 1 || pitch <= sizeOf(a.type)) continue;
    const Index shift = ((b.data - a.data) % pitch + pitch) % pitch;
    if (widthWithin(a, pitch) <= shift && shift + widthWithin(b, pitch) <= pitch) return true;
  }
  return false;
}

}  // namespace

bool overlaps(const Operand& a, const Operand& b) { return extentOf(a).intersects(extentOf(b)) && !interleaved(a, b); }

bool anyWithin(ByteRange range, Operands operands) {
  return std::any_of(operands.begin(), operands.end(),
                     [&](const Operand& operand) { return extentOf(operand).intersects(range); });
}

SelfOverlap selfOverlap(const Operand& operand) {
  if (operand.isContiguous()) return SelfOverlap::None;
  struct Step {
    Index stride, size;
  } steps[maxRank];
  int count = 0;
  bool expanded = false;
  for (int d = 0; d < operand.rank; ++d) {
    if (operand.size[d] == 1) continue;
    expanded |= operand.stride[d] == 0;
    if (operand.stride[d] != 0) steps[count++] = {std::abs(operand.stride[d]), operand.size[d]};
  }
  std::sort(steps, steps + count, [](Step a, Step b) { return a.stride < b.stride; });
  Index reach = 0;
  for (const Step step : std::span(steps, count)) {
    if (step.stride <= reach) return SelfOverlap::Other;
    reach += (step.size - 1) * step.stride;
  }
  return expanded ? SelfOverlap::Expanded : SelfOverlap::None;
}

bool isSeparate(const Operand& result, Operands inputs) {
  return selfOverlap(result) == SelfOverlap::None &&
         std::none_of(inputs.begin(), inputs.end(), [&](const Operand& input) { return overlaps(result, input); });
}

}  // namespace rk
