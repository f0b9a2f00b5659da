// Functions of the order of elements. The positions that they return count from zero.
#pragma once

#include "generic/engines/gather.hpp"
#include "generic/engines/sort.hpp"
#include "generic/tensor/results.hpp"

namespace rk::tensor {

template <class D>
void pickRanked(const Ranking& ranking, AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, int dimension,
                Index length, bool keepDimension) {
  pick(values, positions, input, dimension, length, keepDimension,
       [&](const View<D>& picked, const View<D>& places, const View<D>& source) {
         findRanked(ranking, places, source, dimension);
         gather(picked, source, dimension, places, 0);
       });
}

template <class D>
void sort(AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, int dimension, bool descending) {
  requireDimension(input, dimension, 2);
  pickRanked({Ranking::Kind::Leading, descending}, values, positions, input, dimension, input.size(dimension), true);
}

// Sorts the keys in place, and moves the values with them.
template <class D>
void sortTogether(AnyTensor<D> keys, AnyTensor<D> values, int dimension, bool descending) {
  requireArg(sameSizes(keys.shape(), values.shape()), 2, "size mismatch between the keys {} and their values {}",
             keys.shape(), values.shape());
  if (keys.isEmpty()) return;
  requireDimension(keys, dimension, 3);
  const Temp<D> places(keys.device, ElementType::Long, keys.shape());
  const Temp<D> movedKeys(keys.device, keys.type, places.shape);
  const Temp<D> movedValues(keys.device, values.type, places.shape);
  findRanked<D>({Ranking::Kind::Leading, descending}, places, keys.view(), dimension);
  gather<D>(movedKeys, keys.view(), dimension, places, 0);
  gather<D>(movedValues, values.view(), dimension, places, 0);
  copy(keys, movedKeys);
  copy(values, movedValues);
}

// The result is in order whether or not that is asked for.
template <class D>
void topK(AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, Index k, int dimension, bool largest) {
  requireDimension(input, dimension, 3);
  requireArg(k > 0 && k <= input.size(dimension), 2, "k not in range for dimension");
  pickRanked({Ranking::Kind::Leading, largest}, values, positions, input, dimension, k, true);
}

template <class D>
void kthValue(AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, Index k, int dimension,
              bool keepDimension) {
  requireDimension(input, dimension, 3);
  requireArg(k > 0 && k <= input.size(dimension), 2, "selected index out of range");
  pickRanked({Ranking::Kind::Single, false, k - 1}, values, positions, input, dimension, 1, keepDimension);
}

// Of two middle elements, the lower.
template <class D>
void medianAlong(AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, int dimension, bool keepDimension) {
  requireDimension(input, dimension, 3);
  kthValue(values, positions, input, (input.size(dimension) + 1) / 2, dimension, keepDimension);
}

template <class D, class T>
T median(Tensor<D, T> input) {
  requireArg(!input.isEmpty(), 1, "tensor must have one dimension");
  const Temp<D> line = reshaped(input.view(), {input.count()});
  const Temp<D> place(input.device, ElementType::Long, {1});
  findRanked<D>({Ranking::Kind::Single, false, (input.count() - 1) / 2}, place, line, 0);
  Index position = 0;
  copyToHost(input.device, &position, place.data, sizeof position);
  T value{};
  copyToHost(input.device, &value, line.select(0, position).data, sizeof value);
  return value;
}

template <class D>
void mode(AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, int dimension, bool keepDimension) {
  requireDimension(input, dimension, 3);
  pickRanked({Ranking::Kind::Mode}, values, positions, input, dimension, 1, keepDimension);
}

}  // namespace rk::tensor
