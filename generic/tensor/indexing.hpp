// Reading and writing through tensors of indices. Nothing is written unless every index is valid.
#pragma once

#include "generic/engines/gather.hpp"
#include "generic/engines/output.hpp"

namespace rk::tensor {

template <class D>
void requireSliceIndex(AnyTensor<D> table, int dimension, AnyTensor<D> index) {
  requireArg(index.rank() == 1, 3, "Index is supposed to be a vector");
  requireArg(dimension >= 0 && dimension < table.rank(), 4, "Indexing dim {} is out of bounds of tensor",
             dimension + 1L);
  requireIndices(index, table.size(dimension), 3);
}

inline bool sameSizesAcross(const Dims& a, const Dims& b, int dimension) {
  return a.rank() == b.rank() && a.with(dimension, 1) == b.with(dimension, 1);
}

template <class D>
void requireElementIndex(AnyTensor<D> table, int dimension, AnyTensor<D> index, int argument, const char* complaint) {
  requireArg(dimension >= 0 && dimension < table.rank(), argument - 1, "Index dimension is out of bounds");
  requireArg(index.rank() == table.rank(), argument, "Index tensor must have same dimensions as the indexed tensor");
  requireArg(sameSizesAcross(table.shape(), index.shape(), dimension), argument,
             "inconsistent tensor size, expected {} and {} to have the same size apart from dimension {}",
             table.shape(), index.shape(), dimension + 1);
  requireIndices(index, table.size(dimension), argument, complaint);
}

template <bool adds, class D>
void updateAt(AnyTensor<D> table, int dimension, const View<D>& index, const Operand& list) {
  const Update<D> target(table.view(), {index, list});
  if constexpr (adds) {
    scatterAdd<D>(target, dimension, index, list);
  } else {
    scatter<D>(target, dimension, index, list);
  }
  target.commit();
}

// The list under `shape`, with the same elements in each slice along the dimension.
template <class D>
Temp<D> withSlicesShaped(const View<D>& list, int dimension, const Dims& shape) {
  if (list.shape == shape) return Temp<D>(list);
  View<D> slices = list;
  for (int d = dimension; d > 0; --d) slices.transposeInPlace(d, d - 1);
  Dims slicesShape = shape.without(dimension);
  slicesShape.insert(0, shape[dimension]);
  Temp<D> shaped = reshaped(slices, slicesShape);
  for (int d = 0; d < dimension; ++d) shaped.transposeInPlace(d, d + 1);
  return shaped;
}

template <class D>
void indexSelect(AnyTensor<D> result, AnyTensor<D> table, int dimension, AnyTensor<D> index) {
  requireArg(!table.isEmpty(), 2, "Source tensor is empty");
  requireSliceIndex(table, dimension, index);
  const Output<D> list(result, Dims(table.shape()).with(dimension, index.count()), {table, index});
  rk::gather<D>(list, table.view(), dimension, index.view().along(dimension, list.shape));
  list.commit();
}

// indexCopy and indexAdd. As in a copy, slices need only have equal numbers of elements.
template <bool adds, class D>
void indexUpdate(AnyTensor<D> table, int dimension, AnyTensor<D> index, AnyTensor<D> list) {
  requireSliceIndex(table, dimension, index);
  requireArg(dimension < list.rank(), 4, "Indexing dim {} is out of bounds of tensor", dimension + 1);
  requireArg(index.count() == list.size(dimension), 4, "Number of indices should be equal to source:size(dim)");
  const Dims shape = Dims(table.shape()).with(dimension, index.count());
  requireArg(list.count() == elementCount(shape), 4, "inconsistent tensor size, expected a source of {}, got {}", shape,
             list.shape());
  updateAt<adds>(table, dimension, index.view().along(dimension, shape),
                 withSlicesShaped(list.view(), dimension, shape));
}

template <class D, class T>
void indexFill(Tensor<D, T> table, int dimension, AnyTensor<D> index, T value) {
  requireSliceIndex<D>(table, dimension, index);
  const Dims shape = Dims(table.shape()).with(dimension, index.count());
  updateAt<false, D>(table, dimension, index.view().along(dimension, shape), operandOf(value));
}

// A result that is only too long along the dimension keeps its size, and the rest of its elements.
template <class D>
void gatherElements(AnyTensor<D> result, AnyTensor<D> table, int dimension, AnyTensor<D> index) {
  requireElementIndex(table, dimension, index, 4, "Invalid index in gather");
  const Index length = index.size(dimension);
  const auto fill = [&](const auto& list) {
    rk::gather<D>(list, table.view(), dimension, index.view());
    list.commit();
  };
  if (sameSizesAcross(result.shape(), index.shape(), dimension) && result.size(dimension) > length) {
    return fill(Update<D>(result.view().narrow(dimension, 0, length), {table, index}));
  }
  fill(Output<D>(result, index.shape(), {table, index}));
}

// scatter and scatterAdd. The list may be longer than the index along the dimension.
template <bool adds, class D>
void scatterElements(AnyTensor<D> table, int dimension, AnyTensor<D> index, AnyTensor<D> list) {
  requireElementIndex(table, dimension, index, 3, adds ? "Invalid index in scatterAdd" : "Invalid index in scatter");
  requireArg(list.rank() == table.rank(), 4, "Input tensor must have same dimensions as output tensor");
  requireArg(sameSizesAcross(list.shape(), index.shape(), dimension) && list.size(dimension) >= index.size(dimension),
             4, "inconsistent tensor size, a source of {} does not cover an index of {}", list.shape(), index.shape());
  updateAt<adds>(table, dimension, index.view(), list.view().narrow(dimension, 0, index.size(dimension)));
}

template <class D, class T>
void scatterFill(Tensor<D, T> table, int dimension, AnyTensor<D> index, T value) {
  requireElementIndex<D>(table, dimension, index, 3, "Invalid index in scatter");
  updateAt<false, D>(table, dimension, index.view(), operandOf(value));
}

}  // namespace rk::tensor
