// Where a function that is not pointwise writes its result.
#pragma once

#include "generic/engines/map.hpp"

namespace rk {

// A view of the requested shape that overlaps neither the inputs nor itself. Normally it is the result
// tensor, resized. When that would disturb an input, it is a temporary, and the tensor is left alone
// until commit(). Either way, views of the inputs stay valid. Its contents are unspecified.
template <class D>
class Output : public Temp<D> {
 public:
  Output(AnyTensor<D> result, const Dims& shape, Operands inputs = {})
      : Temp<D>(place(result, shape, inputs)), result_(result) {}

  void commit() const {
    if (!this->ownsMemory()) return;
    result_.fit(this->shape);
    copy(result_, *this);
  }

 private:
  static Temp<D> place(AnyTensor<D> result, const Dims& shape, Operands inputs) {
    if (result.hasShape(shape) || !anyWithin(result.storageExtent(), inputs)) {
      result.fit(shape);
      if (isSeparate(result.operand(), inputs)) return Temp<D>(result.view());
    }
    return Temp<D>(result.device, result.type, shape);
  }

  AnyTensor<D> result_;
};

// Likewise for a view that is updated in place, such as a gradient that accumulates: it starts with
// the target's values.
template <class D>
class Update : public Temp<D> {
 public:
  Update(const View<D>& target, Operands inputs)
      : Temp<D>(isSeparate(target, inputs) ? Temp<D>(target) : copyOf(target)), target_(target) {}

  void commit() const {
    if (this->ownsMemory()) copy(target_, *this);
  }

 private:
  View<D> target_;
};

}  // namespace rk
