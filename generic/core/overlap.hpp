// Which memory operands share. Every test errs towards "they overlap", which only costs a copy.
#pragma once

#include "generic/core/operand.hpp"

namespace rk {

struct ByteRange {
  const std::byte* begin;
  const std::byte* end;

  bool intersects(ByteRange other) const { return begin < other.end && other.begin < end; }
};

// Empty for a scalar, and for an operand without elements.
inline ByteRange extentOf(const Operand& operand) {
  Index lowest = 0;
  Index highest = 0;
  if (operand.count() == 0) return {nullptr, nullptr};
  for (int d = 0; d < operand.rank; ++d) {
    const Index reach = (operand.size[d] - 1) * operand.stride[d];
    (reach < 0 ? lowest : highest) += reach;
  }
  const Index width = sizeOf(operand.type);
  return {operand.data + lowest * width, operand.data + (highest + 1) * width};
}

RK_SHARED bool overlaps(const Operand& a, const Operand& b);
RK_SHARED bool anyWithin(ByteRange range, Operands operands);

enum class SelfOverlap {
  None,
  Expanded,  // only along dimensions of stride zero
  Other,
};
RK_SHARED SelfOverlap selfOverlap(const Operand& operand);

// Whether `result` overlaps neither itself nor any of the inputs.
RK_SHARED bool isSeparate(const Operand& result, Operands inputs);

}  // namespace rk
