// Shape arithmetic, compiled once for every type and device. Dimensions count from zero. Nothing here
// checks a dimension or an index: front ends do, where they can name the argument.
#pragma once

#include "generic/core/operand.hpp"

namespace rk {

// The strides of a row-major block. Fails if its size in bytes would overflow.
RK_SHARED Dims contiguousStrides(Sizes shape);

// Finds the strides under which `operand` has `shape` and the same elements in the same order.
RK_SHARED bool restride(const Operand& operand, Sizes shape, Index* strides);

// Whether two shapes differ only by dimensions of size one.
RK_SHARED bool sameButForOnes(Sizes a, Sizes b);

// `sizes` with its one -1, if any, replaced so that it has `count` elements. Fails if it cannot have.
RK_SHARED Dims inferredShape(Sizes sizes, Index count);

// The smallest shape that both expand to, aligned at their last dimensions. Fails if there is none.
RK_SHARED Dims broadcastShape(Sizes a, Sizes b);

// Strided memory that somebody else owns.
struct RK_SHARED Layout {
  std::byte* data = nullptr;
  ElementType type = ElementType::Byte;
  Dims shape;
  Dims strides;

  Layout() {}
  Layout(const Operand& operand)
      : data(operand.data), type(operand.type), shape(operand.shape()), strides(operand.strides()) {}

  int rank() const { return shape.rank(); }
  Index size(int d) const { return shape[d]; }
  Index stride(int d) const { return strides[d]; }
  Index count() const { return elementCount(shape); }
  bool isContiguous() const { return operand().isContiguous(); }
  Operand operand() const { return {data, shape.data(), strides.data(), rank(), type}; }
  operator Operand() const { return operand(); }

  void narrowInPlace(int d, Index first, Index size, Index step = 1);
  void selectInPlace(int d, Index index);
  void transposeInPlace(int a, int b);
  void permuteInPlace(Sizes order);
  void unsqueezeInPlace(int d);
  void unfoldInPlace(int d, Index size, Index step, Index dilation = 1);
  void splitInPlace(int d, Index outerSize);
  void flipInPlace(int d);
  void expandInPlace(Sizes target);
  void reshapeInPlace(Sizes target);
};

}  // namespace rk
