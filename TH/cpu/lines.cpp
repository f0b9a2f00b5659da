#include "TH/cpu/lines.hpp"

#include <algorithm>

namespace rk::cpu {

Lines::Lines(Operands operands, int dimension) {
  Operand described[maxOperands];
  const Dims shape = Dims(operands[0].shape()).with(dimension, 1);
  for (size_t k = 0; k < operands.size(); ++k) {
    described[k] = operands[k];
    along_[k] = operands[k].isScalar() ? 0 : operands[k].stride[dimension];
    described[k].size = shape.data();
  }
  planReduce(across_, {described, operands.size()}, 0);  // with no results, it only orders and merges the loops
}

void Lines::forBundles(Index begin, Index end, FunctionRef<void(const Block*, Index)> body) const {
  while (begin < end) {
    std::byte* starts[maxOperands];
    std::copy_n(across_.data, maxOperands, starts);
    across_.advance(starts, 0, begin);
    Block blocks[maxOperands];
    for (int k = 0; k < across_.operands; ++k) blocks[k] = {starts[k], along_[k], across_.loop[0].stride[k]};
    const Index width = smaller(end - begin, bundleWidth() - begin % bundleWidth());
    body(blocks, width);
    begin += width;
  }
}

}  // namespace rk::cpu
