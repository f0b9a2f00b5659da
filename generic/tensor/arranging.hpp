// Functions that lay the elements of tensors out anew. C is the type that the elements are computed in.
#pragma once

#include <vector>

#include "generic/engines/concatenate.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/statistics.hpp"
#include "generic/tensor/results.hpp"

namespace rk::tensor {

template <class D>
Index elementsIn(AnyTensor<D> tensor) {
  return tensor.count();
}

template <class D>
void reshape(AnyTensor<D> result, AnyTensor<D> input, Sizes sizes) {
  const Dims shape = ShapeRequest(sizes, nullptr).shape;
  requireArg(elementCount(shape) == input.count(), 3,
             "inconsistent tensor size, expected {} and {} to have the same number of elements", shape, input.shape());
  const View<D> source = input.view();
  const Output<D> output(result, shape, {source});
  copy(output, source);
  output.commit();
}

// The given diagonal of a matrix, or the matrix that has a vector on that diagonal.
template <class D>
void diag(AnyTensor<D> result, AnyTensor<D> input, Index offset) {
  requireArg(input.rank() == 1 || input.rank() == 2, 1, "matrix or a vector expected");
  const View<D> source = input.view();
  if (source.rank() == 2) return copyInto(result, diagonalOf(source, offset));
  const Index side = source.size(0) + std::abs(offset);
  const Output<D> output(result, {side, side}, {source});
  copy(output, 0);
  copy(diagonalOf<D>(output, offset), source);
  output.commit();
}

// Keeps the given diagonal and what lies above it, or below it.
template <class C, bool upper, class D>
void triangle(AnyTensor<D> result, AnyTensor<D> input, Index offset) {
  requireArg(input.rank() == 2, 1, "expected a matrix");
  const Index rows = input.size(0);
  const Index columns = input.size(1);
  // One flag to a diagonal, from the bottom left corner. Each row of the mask is a window on them.
  const Temp<D> kept(input.device, typeOf<C>, {rows + columns - 1});
  const Index border = std::clamp(std::clamp(offset, -rows, columns) + rows - (upper ? 1 : 0), Index{0}, kept.count());
  copy(kept.narrow(0, 0, border), C{!upper});
  copy(kept.narrow(0, border, kept.count() - border), C{upper});
  mapInto(ops::Where<C>{}, result, kept.unfold(0, columns, 1).flip(0), input, C{0});
}

// A negative dimension stands for the first of size 3.
template <class C, class D>
void cross(AnyTensor<D> result, AnyTensor<D> first, AnyTensor<D> second, int dimension) {
  const View<D> a = first.view();
  const View<D> b = second.view();
  require(a.rank() == b.rank(), "inconsistent tensor dimension {}D, {}D", a.rank(), b.rank());
  require(a.shape == b.shape, "inconsistent tensor sizes {}, {}", a.shape, b.shape);
  if (dimension < 0) {
    dimension = int(std::find(a.shape.begin(), a.shape.end(), 3) - a.shape.begin());
    require(dimension < a.rank(), "no dimension of size 3 in a: {}", a.shape);
  }
  requireDimension(first, dimension, 3);
  requireArg(a.size(dimension) == 3, 3, "dimension {} does not have size 3", dimension + 1);
  const Output<D> output(result, a.shape, {a, b});
  for (Index i = 0; i < 3; ++i) {
    const auto part = [&](const View<D>& vectors, Index ahead) { return vectors.select(dimension, (i + ahead) % 3); };
    map(ops::Determinant<C>{}, part(output, 0), part(a, 1), part(a, 2), part(b, 1), part(b, 2));
  }
  output.commit();
}

// What Lua's dimension -1 becomes: the last of any input.
inline constexpr int lastDimension = -2;

// Empty inputs are skipped, and if there are no others the result is left alone.
template <class D>
void catArray(AnyTensor<D> result, TensorList<D> inputs, int dimension) {
  requireArg(inputs.count > 0, 3, "invalid number of inputs {}", inputs.count);
  requireArg(dimension == lastDimension || (dimension >= 0 && dimension < maxRank), 4, "invalid dimension {}",
             dimension + 1L);
  std::vector<Operand> pieces;
  pieces.reserve(inputs.count);
  int rank = dimension + 1;
  for (int i = 0; i < inputs.count; ++i) {
    if (inputs[i].isEmpty()) continue;
    pieces.push_back(inputs[i]);
    rank = std::max(rank, pieces.back().rank);
  }
  if (pieces.empty()) return;
  if (dimension == lastDimension) dimension = rank - 1;

  Dims shape;
  for (int d = 0; d < rank; ++d) shape.append(d == dimension ? 0 : extentAlong(pieces[0], d));
  for (const Operand& piece : pieces) {
    require(!__builtin_add_overflow(shape[dimension], extentAlong(piece, dimension), &shape[dimension]),
            "the result has too many elements");
    for (int d = 0; d < rank; ++d) {
      require(d == dimension || extentAlong(piece, d) == shape[d], "inconsistent tensor sizes {} and {}",
              pieces[0].shape(), piece.shape());
    }
  }
  const Operands all(pieces.data(), pieces.size());
  const Output<D> output(result, shape, all);
  concatenate<D>(output, dimension, all);
  output.commit();
}

}  // namespace rk::tensor
