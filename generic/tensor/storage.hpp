// The functions of storages that every device shares.
#pragma once

#include "generic/core/storage.hpp"
#include "generic/engines/map.hpp"

namespace rk::storage {

template <class D, class T>
RawStorage* create(D device, Index size) {
  return newStorage(device, typeOf<T>, size);
}

template <class D>
std::byte* element(AnyStorage<D> storage, Index index) {
  requireArg(index >= 0 && index < storage.size(), 2, "index {} is out of bounds for a storage of {} elements", index,
             storage.size());
  return storage.raw->data + index * sizeOf(storage.type);
}

template <class D, class T>
T get(Storage<D, T> storage, Index index) {
  T value;
  copyToHost(storage.device, &value, element(storage, index), sizeof(T));
  return value;
}

template <class D, class T>
void set(Storage<D, T> storage, Index index, T value) {
  copyToDevice(storage.device, element(storage, index), &value, sizeof(T));
}

template <class D, class T>
void fill(Storage<D, T> storage, T value) {
  rk::copy(storage.view(), value);
}

template <class D>
void resize(AnyStorage<D> storage, Index size) {
  resizeStorage(storage.device, storage.raw, storage.type, size);
}

template <class D>
void copy(AnyStorage<D> storage, AnyStorage<D> source) {
  requireArg(storage.size() == source.size(), 2, "size mismatch: {} elements for a storage of {}", source.size(),
             storage.size());
  rk::copy(storage.view(), source.view());
}

template <class D>
void copyFromMemory(AnyStorage<D> storage, const void* source) {
  requireArg(source || storage.size() == 0, 2, "must not be null");
  rk::copy(storage.view(), View<D>(storage.device, storage.type, source, {storage.size()}));
}

}  // namespace rk::storage
