// The sparse engine: walks a list of entries, each of which names rows of matrices. generic/ops/sparse.hpp has the
// jobs. Entries that name the same row take effect in their order, and half is rounded once for each row.
// What is written must overlap nothing that is read, and picks must have been checked.
//
// A device supplies runRowUpdate(device, update) and runNormalization(device, normalization).
#pragma once

#include "generic/core/view.hpp"
#include "generic/ops/sparse.hpp"

namespace rk {

// Checked indices of rows, in a contiguous Long vector.
template <class D>
struct Picks {
  Temp<D> indices;
  Index base;
  bool areSizes = false;  // it tells how many entries each row has instead
};

template <class D>
Picks<D> picksOfSizes(Temp<D> sizes) {
  return {std::move(sizes), 0, true};
}

// One row for each entry.
inline ops::PickedRows rowsOf(const Layout& matrix) {
  return {matrix.data, matrix.size(0), matrix.stride(0), matrix.stride(1)};
}

template <class D>
ops::PickedRows rowsOf(const Layout& matrix, const Picks<D>& picks) {
  ops::PickedRows rows = rowsOf(matrix);
  (picks.areSizes ? rows.sizes : rows.picks) = reinterpret_cast<const Index*>(picks.indices.data);
  rows.base = picks.base;
  return rows;
}

}  // namespace rk
