// Handles to the caller's storages.
#pragma once

#include "generic/core/raw.hpp"
#include "generic/core/view.hpp"

namespace rk {

template <class D>
struct AnyStorage {
  [[no_unique_address]] D device;
  RawStorage* raw;
  ElementType type;

  Index size() const { return raw->size; }
  View<D> view() const { return {device, type, raw->data, {size()}, {1}}; }
};

template <class D, class T>
struct Storage : AnyStorage<D> {
  Storage(D device, RawStorage* raw) : AnyStorage<D>{device, raw, typeOf<T>} {}
};

}  // namespace rk
