// The solver engine: dense factorisations, in place, on working copies of float or double matrices.
//
// A device supplies solverOf(device), an object with the members that TH/cpu/solver.hpp declares.
// They follow LAPACK: options are its letters, pivots are ints that count from one, and the status
// that they return is its `info`.
#pragma once

#include "generic/engines/map.hpp"

namespace rk {

// A matrix, or a batch of them, stored column after column without gaps. The solver works only on
// these, so the caller's tensors may have any strides or overlap, and a failure leaves them as they were.
template <class D>
class ColumnMajor : public Temp<D> {
 public:
  ColumnMajor(D device, ElementType type, const Dims& shape) : Temp<D>(device, type, transposed(shape)) {
    this->transposeInPlace(shape.rank() - 2, shape.rank() - 1);
  }
  explicit ColumnMajor(const View<D>& source) : ColumnMajor(source.device, source.type, source.shape) {
    copy(*this, source);
  }

  // Gives a matrix's leading `rows` to `result`, which becomes column-major as in Torch7. It keeps its own layout if
  // others can see that: when it is a view, or was `source`, the tensor that this is a copy of.
  void deliver(AnyTensor<D> result, const RawTensor* source = nullptr, std::optional<Index> rows = {}) const {
    const View<D> values = this->narrow(0, 0, rows.value_or(this->size(0)));
    const bool keepsLayout =
        result.isContiguous()
            ? result.hasShape(values.shape) && (result.raw == source || result.count() < result.raw->storage->size)
            : sameButForOnes(result.shape(), values.shape);
    if (keepsLayout) return copyInto(result, values);
    result.point(result.raw->storage, result.raw->storageOffset, ShapeRequest(this->shape, this->strides.data()));
    copy(result, *this);
    writeDimensions(result.raw, values.shape, values.strides);
  }

 private:
  static Dims transposed(const Dims& shape) {
    const int last = shape.rank() - 1;
    return shape.with(last, shape[last - 1]).with(last - 1, shape[last]);
  }
};

}  // namespace rk
