// The sparse engine: walks a list of entries, each of which names rows of matrices. generic/ops/sparse.hpp has the
// jobs. Entries that name the same row take effect in their order, and half is rounded once for each row.
// What is written must overlap nothing that is read, and picks must have been checked.
//
// A device supplies runRowUpdate(device, update), runNormalization(device, normalization) and
// runNumbering(device, samples, count, sizes, batch), which writes sizes[0] zeros, then sizes[1] ones, and so on.
#pragma once

#include "generic/core/view.hpp"
#include "generic/ops/sparse.hpp"

namespace rk {

// Checked indices of rows, in a contiguous Long vector.
template <class D>
struct Picks {
  Temp<D> indices;
  Index base;
  bool isSorted = false;
};

// One row for each entry.
inline ops::PickedRows rowsOf(const Layout& matrix) {
  return {matrix.data, matrix.size(0), matrix.stride(0), matrix.size(1) == 1 ? 1 : matrix.stride(1)};
}

template <class D>
ops::PickedRows rowsOf(const Layout& matrix, const Picks<D>& picks) {
  ops::PickedRows rows = rowsOf(matrix);
  rows.picks = reinterpret_cast<const Index*>(picks.indices.data);
  rows.base = picks.base;
  return rows;
}

// The sample of each of `count` entries, given a contiguous Long vector of how many each sample has.
template <class D>
Picks<D> samplesOfSizes(const View<D>& sizes, Index count) {
  Picks<D> samples{Temp<D>(sizes.device, ElementType::Long, {count}), 0, true};
  runNumbering(sizes.device, reinterpret_cast<Index*>(samples.indices.data), count,
               reinterpret_cast<const Index*>(sizes.data), sizes.count());
  return samples;
}

}  // namespace rk
