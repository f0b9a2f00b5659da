// The lines that several operands have along one dimension, for engines that treat each line separately.
#pragma once

#include "TH/cpu/movement.hpp"
#include "generic/core/function_ref.hpp"
#include "generic/core/loop_plan.hpp"

namespace rk::cpu {

class Lines {
 public:
  // The first operand gives the sizes of the other dimensions, and lines are numbered in its memory order.
  Lines(Operands operands, int dimension);

  Index count() const { return across_.count(); }
  // The most lines that lie at even distances in every operand.
  Index bundleWidth() const { return across_.loop[0].size; }

  // Calls body(blocks, width) on bundles that cover lines [begin, end). Each operand has a block, whose
  // `width` columns are the lines.
  void forBundles(Index begin, Index end, FunctionRef<void(const Block*, Index)> body) const;

 private:
  LoopPlan across_;
  Index along_[maxOperands];
};

}  // namespace rk::cpu
