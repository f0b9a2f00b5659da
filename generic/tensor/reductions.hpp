// Sums, products and extremes, for every element type. R is ops::Reduced of that type.
#pragma once

#include "generic/engines/reduce.hpp"
#include "generic/engines/scan.hpp"
#include "generic/ops/statistics.hpp"
#include "generic/tensor/results.hpp"

namespace rk::tensor {

template <class Reducer, class D>
auto total(AnyTensor<D> input) {
  return reduceAll(Reducer{}, input)[0];
}

template <class Reducer, class D>
void totalAlong(AnyTensor<D> result, AnyTensor<D> input, int dimension, bool keepDimension) {
  collapse(result, input, dimension, 2, keepDimension,
           [](const View<D>& totals, const View<D>& source) { reduce(Reducer{}, {totals}, source); });
}

template <class Reducer, class D>
auto extreme(AnyTensor<D> input) {
  requireArg(!input.isEmpty(), 1, "tensor must have one dimension");
  return total<Reducer>(input);
}

template <class Reducer, class D>
void extremeAlong(AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, int dimension, bool keepDimension) {
  requireDimension(input, dimension, 2);
  pick(values, positions, input, dimension, 1, keepDimension,
       [](const View<D>& extremes, const View<D>& places, const View<D>& source) {
         reduce(Reducer{}, {extremes, places}, source);
       });
}

template <class R, class D>
Wide<R> dot(AnyTensor<D> a, AnyTensor<D> b) {
  return reduceAll(ops::Dot<R>{}, a, b)[0];
}

template <class R, class D>
Wide<R> trace(AnyTensor<D> matrix) {
  requireArg(matrix.rank() == 2, 1, "expected a matrix");
  return sumOf<R>(diagonalOf(matrix.view()));
}

// result[i][j] = gain * the squared distance between slice i of `first` and slice j of `second`.
template <class R, class D>
void match(AnyTensor<D> result, AnyTensor<D> first, AnyTensor<D> second, R gain) {
  requireArg(!first.isEmpty(), 2, "empty Tensor");
  requireArg(!second.isEmpty(), 3, "empty Tensor");
  const Dims pairs{first.size(0), second.size(0), first.count() / first.size(0)};
  requireArg(second.count() / pairs[1] == pairs[2], 3, "m1 and m2 must have the same inner vector dim");
  const Temp<D> rows = reshaped(first.view(), pairs.with(1, 1));
  const Temp<D> columns = reshaped(second.view(), pairs.with(0, 1));
  const Output<D> output(result, pairs.without(2), {first, second});
  reduce(ops::SquaredDistance<R>{{}, gain}, {output.unsqueeze(2)}, rows.expand(pairs), columns.expand(pairs));
  output.commit();
}

template <ops::Running kind, class D>
void runningTotal(AnyTensor<D> result, AnyTensor<D> input, int dimension) {
  requireDimension(input, dimension, 2);
  const View<D> source = input.view();
  const Output<D> output(result, source.shape, {source});
  scan<D>(kind, output, source, dimension);
  output.commit();
}

}  // namespace rk::tensor
