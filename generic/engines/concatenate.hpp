// Joins many pieces in one pass.
//
// A device supplies runConcatenate(device, result, dimension, pieces).
#pragma once

#include "generic/core/view.hpp"

namespace rk {

// How far a piece reaches along a dimension. It has size one in those that it lacks.
inline Index extentAlong(const Operand& piece, int dimension) {
  return dimension < piece.rank ? piece.size[dimension] : 1;
}

// The pieces are not empty, have the result's type, and fill it exactly. It must overlap nothing (see Output).
template <class D>
void concatenate(const View<D>& result, int dimension, Operands pieces) {
  runConcatenate(result.device, result, dimension, pieces);
}

}  // namespace rk
