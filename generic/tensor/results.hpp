// The results of functions that work along one dimension.
#pragma once

#include "generic/engines/output.hpp"

namespace rk::tensor {

// A result that has `length` elements along a dimension of the source. The view always has that dimension;
// the tensor loses it unless it is to be kept, or is the only one.
template <class D>
class ResultAlong : public View<D> {
 public:
  ResultAlong(AnyTensor<D> result, const Dims& sourceShape, int dimension, Index length, bool keepDimension,
              Operands inputs)
      : View<D>(result.device, Operand{}),
        output_(result,
                keepDimension || sourceShape.rank() == 1 ? sourceShape.with(dimension, length)
                                                         : sourceShape.without(dimension),
                inputs) {
    View<D>::operator=(output_);
    if (this->rank() < sourceShape.rank()) this->unsqueezeInPlace(dimension);
  }

  void commit() const { output_.commit(); }

 private:
  Output<D> output_;
};

// Calls compute(result, source) with views in which the result has size one along the dimension.
template <class D, class Compute>
void collapse(AnyTensor<D> result, AnyTensor<D> input, int dimension, int argument, bool keepDimension,
              const Compute& compute) {
  requireDimension(input, dimension, argument);
  const View<D> source = input.view();
  const ResultAlong<D> output(result, source.shape, dimension, 1, keepDimension, {source});
  compute(output, source);
  output.commit();
}

// Calls compute(values, positions, source), for functions that pick `length` elements from each line.
template <class D, class Compute>
void pick(AnyTensor<D> values, AnyTensor<D> positions, AnyTensor<D> input, int dimension, Index length,
          bool keepDimension, const Compute& compute) {
  const View<D> source = input.view();
  const ResultAlong<D> picked(values, source.shape, dimension, length, keepDimension, {source});
  const ResultAlong<D> places(positions, source.shape, dimension, length, keepDimension, {source, picked});
  compute(picked, places, source);
  picked.commit();
  places.commit();
}

// The elements (i, i + offset) of a matrix. There may be none.
template <class D>
View<D> diagonalOf(const View<D>& matrix, Index offset = 0) {
  const Index row = larger(-offset, 0);
  const Index column = larger(offset, 0);
  const Index length = smaller(matrix.size(0) - row, matrix.size(1) - column);
  if (length <= 0) return {matrix.device, matrix.type, nullptr, Dims{}};
  const std::byte* first = matrix.data + (row * matrix.stride(0) + column * matrix.stride(1)) * sizeOf(matrix.type);
  return {matrix.device, matrix.type, first, {length}, {matrix.stride(0) + matrix.stride(1)}};
}

}  // namespace rk::tensor
