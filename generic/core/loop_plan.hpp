// The loops that visit several operands together, with as few and as long dimensions as their layouts allow.
#pragma once

#include "generic/core/operand.hpp"

namespace rk {

struct RK_SHARED LoopPlan {
  struct Loop {
    Index size;
    Index stride[maxOperands];  // in elements
  };

  int operands;
  int rank;  // at least 1
  // The result overlaps itself, so strips run on one thread, in order.
  bool ordered;
  bool isScalar[maxOperands];
  ElementType type[maxOperands];
  std::byte* data[maxOperands];
  Loop loop[maxRank];  // innermost first

  Index count() const;
  // Moves `pointers`, one to an operand, to the given position in loops `first` and beyond.
  void advance(std::byte** pointers, int first, Index position) const;
};

RK_SHARED void requireSameCount(Operands operands);

// Both planners return -1 when done, or else an input that must be replaced by a contiguous copy
// before they are tried again. Inputs need equal element counts, not equal shapes.

// Operand 0 is the result. The plan behaves as if every input were read before it is written, except
// that an input which is the result itself sees earlier writes where the result overlaps itself.
RK_SHARED int planMap(LoopPlan& plan, Operands operands);

// The first `results` operands have size 1, and so get stride 0, along the dimensions to reduce.
RK_SHARED int planReduce(LoopPlan& plan, Operands operands, int results);

}  // namespace rk
