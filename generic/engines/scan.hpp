// The scan engine: running totals, and arithmetic progressions. Results must overlap nothing (see Output).
//
// A device supplies runScan(device, kind, result, source, dimension) and runProgression(device, result, progression).
#pragma once

#include "generic/engines/dense.hpp"
#include "generic/ops/progression.hpp"

namespace rk {

// The result has the source's shape and type. Totals are kept in Wide<T>.
template <class D>
void scan(ops::Running kind, const View<D>& result, const View<D>& source, int dimension) {
  runScan(result.device, kind, result, source, dimension);
}

// Element i of the result, in logical order, becomes progression(i). W is long or double.
template <class D, class W>
void generate(const View<D>& result, const ops::Progression<W>& progression) {
  writeDense(result, [&](const View<D>& dense) { runProgression(result.device, dense, progression); });
}

}  // namespace rk
