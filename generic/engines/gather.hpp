// The gather/scatter engine: moves elements between a table and a list, along one dimension of the table.
// The index is a Long view of the list's shape. Elsewhere than along `dimension`, the table has that
// shape too. To move whole slices, lay a vector of indices out with `index.along(dimension, list.shape)`.
//
// Table and list have one element type and any strides. What is written must overlap nothing (see Output
// and Update), and indices must have been checked. Duplicates take effect in their order in the list.
//
// A device supplies runTransfer(device, transfer).
#pragma once

#include "generic/engines/reduce.hpp"

namespace rk {

// What the indices that users pass count from.
inline constexpr Index indexBase = 1;

struct Transfer {
  enum class Kind { Gather, Scatter, ScatterAdd };

  Kind kind;
  Operand list;  // a scatter's may be one number
  Operand table;
  Operand index;
  int dimension;
  Index base = indexBase;
  double scale = 1;
};

// Fails with `complaint` unless every index names one of `size` places. Pass the index before expanding it.
template <class Indices>
void requireIndices(const Indices& index, Index size, int argument, const char* complaint = "index out of range") {
  const auto bounds = reduceAll(ops::Bounds<long>{}, index);
  const bool tooLow = bounds[0] < indexBase;
  requireArg(!tooLow && bounds[1] < size + indexBase, argument, "{}: {} is not between {} and {}", complaint,
             bounds[tooLow ? 0 : 1], indexBase, size - 1 + indexBase);
}

// list[.., i, ..] = table[.., index[.., i, ..], ..]
template <class D>
void gather(const View<D>& list, const View<D>& table, int dimension, const View<D>& index, Index base = indexBase) {
  runTransfer(list.device, Transfer{Transfer::Kind::Gather, list, table, index, dimension, base});
}

// table[.., index[.., i, ..], ..] = list[.., i, ..], where the list may be a number of the table's own type.
template <class D, class List>
void scatter(const View<D>& table, int dimension, const View<D>& index, const List& list) {
  runTransfer(table.device, Transfer{Transfer::Kind::Scatter, operandOf(list), table, index, dimension});
}

// table[.., index[.., i, ..], ..] += scale * list[.., i, ..], likewise.
template <class D, class List>
void scatterAdd(const View<D>& table, int dimension, const View<D>& index, const List& list, double scale = 1) {
  runTransfer(table.device,
              Transfer{Transfer::Kind::ScatterAdd, operandOf(list), table, index, dimension, indexBase, scale});
}

}  // namespace rk
