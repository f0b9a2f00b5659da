// What generic_structure.hpp calls, beside the front ends.
#pragma once

#include "TH/exports/adapt.hpp"
#include "generic/tensor/structure.hpp"

namespace rk::structure {

// `create<D, T, f>` makes a tensor and passes it to f, followed by the arguments.
template <class D, class T, auto initialise>
inline constexpr auto create = tensor::Constructor<D, T, initialise>::create;

inline RawStorage* storageFrom(Sizes values) {
  RawStorage* storage = newStorage(Cpu{}, ElementType::Long, Index(values.size()));
  std::copy(values.begin(), values.end(), reinterpret_cast<Index*>(storage->data));
  return storage;
}

template <class D>
RawStorage* sizesOf(AnyTensor<D> self) {
  return storageFrom(self.shape());
}
template <class D>
RawStorage* stridesOf(AnyTensor<D> self) {
  return storageFrom(self.strides());
}
template <class D>
Index countOf(AnyTensor<D> self) {
  return self.count();
}
template <class D>
bool isContiguous(AnyTensor<D> self) {
  return self.isContiguous();
}
template <class D>
bool isSize(AnyTensor<D> self, Sizes sizes) {
  return sameSizes(self.shape(), sizes);
}
template <class D>
bool isSameSize(AnyTensor<D> self, AnyTensor<D> other) {
  return sameSizes(self.shape(), other.shape());
}

// Lists of sizes and strides written in place; they last until the end of the call.
inline const Index* list(std::initializer_list<Index> values) { return values.begin(); }

}  // namespace rk::structure
