// Making, resizing and viewing tensors. None of it depends on the element type.
#pragma once

#include "generic/core/storage.hpp"
#include "generic/engines/map.hpp"

namespace rk::tensor {

template <class D>
using Source = std::optional<AnyTensor<D>>;  // null stands for the tensor itself

inline const Index* stridesFor(Sizes sizes, std::optional<Sizes> strides, int argument) {
  requireArg(!strides || strides->size() == sizes.size(), argument, "inconsistent size: {} strides for {} sizes",
             strides ? strides->size() : 0, sizes.size());
  return strides ? strides->data() : nullptr;
}

inline Sizes sizesAt(const Index* sizes, int rank) {
  require(rank == 0 || (rank > 0 && sizes), "invalid size: {} dimensions, or a null list", rank);
  return {sizes, size_t(rank)};
}

// Resizing. A tensor that has the requested sizes keeps each stride that is not given.

template <class D>
void resizeTo(AnyTensor<D> self, Sizes sizes, const Index* strides) {
  ShapeRequest request(sizes, strides);
  bool keepsStrides = self.hasShape(request.shape);
  for (int d = 0; d < self.rank() && keepsStrides && strides; ++d)
    keepsStrides = strides[d] < 0 || strides[d] == self.stride(d);
  if (keepsStrides && !self.isContiguous()) return;
  if (keepsStrides) request.strides = self.strides();
  self.point(self.raw->storage, self.raw->storageOffset, request);
}

template <class D>
void resize(AnyTensor<D> self, Sizes sizes, std::optional<Sizes> strides) {
  resizeTo(self, sizes, stridesFor(sizes, strides, 3));
}

template <class D>
void resizeNd(AnyTensor<D> self, int rank, const Index* sizes, const Index* strides) {
  resizeTo(self, sizesAt(sizes, rank), strides);
}

template <class D>
void resizeAs(AnyTensor<D> self, AnyTensor<D> source) {
  resizeTo(self, source.shape(), nullptr);
}

// Pointing at a storage.

template <class D>
void setStorageNd(AnyTensor<D> self, std::optional<AnyStorage<D>> storage, Index offset, int rank, const Index* sizes,
                  const Index* strides) {
  self.point(storage ? storage->raw : nullptr, offset, ShapeRequest(sizesAt(sizes, rank), strides));
}

template <class D>
void setStorage(AnyTensor<D> self, std::optional<AnyStorage<D>> storage, Index offset, std::optional<Sizes> sizes,
                std::optional<Sizes> strides) {
  const Sizes shape = sizes.value_or(Sizes());
  setStorageNd(self, storage, offset, int(shape.size()), shape.data(), stridesFor(shape, strides, 5));
}

template <class D>
void set(AnyTensor<D> self, AnyTensor<D> source) {
  if (self.raw == source.raw) return;
  self.point(source.raw->storage, source.raw->storageOffset, ShapeRequest(source.shape(), source.raw->stride));
}

// Views.

template <class D>
void narrow(AnyTensor<D> self, Source<D> given, int dimension, Index first, Index size) {
  const AnyTensor<D> source = given.value_or(self);
  requireDimension(source, dimension, 2);
  const Index length = source.size(dimension);
  requireArg(first >= 0 && first < length, 3, "index {} out of range for size {}", first + 1, length);
  requireArg(size > 0 && size <= length - first, 4, "{} elements from index {} are out of range for size {}", size,
             first + 1, length);
  Layout layout = source.operand();
  layout.narrowInPlace(dimension, first, size);
  self.alias(source, layout);
}

template <class D>
void select(AnyTensor<D> self, Source<D> given, int dimension, Index index) {
  const AnyTensor<D> source = given.value_or(self);
  requireArg(source.rank() > 1, 1, "cannot select on a vector");
  requireDimension(source, dimension, 2);
  requireArg(index >= 0 && index < source.size(dimension), 3, "index {} out of range for size {}", index + 1,
             source.size(dimension));
  Layout layout = source.operand();
  layout.selectInPlace(dimension, index);
  self.alias(source, layout);
}

template <class D>
void transpose(AnyTensor<D> self, Source<D> given, int first, int second) {
  const AnyTensor<D> source = given.value_or(self);
  requireDimension(source, first, 1);
  requireDimension(source, second, 2);
  self.alias(source, source.view().transpose(first, second));
}

template <class D>
void unfold(AnyTensor<D> self, Source<D> given, int dimension, Index size, Index step) {
  const AnyTensor<D> source = given.value_or(self);
  requireArg(!source.isEmpty(), 1, "cannot unfold an empty tensor");
  requireDimension(source, dimension, 2);
  requireArg(size > 0 && size <= source.size(dimension), 3, "window {} out of range for size {}", size,
             source.size(dimension));
  Index stride = 0;
  requireArg(step > 0 && !__builtin_mul_overflow(step, source.strides()[dimension], &stride), 4, "invalid step {}",
             step);
  self.alias(source, source.view().unfold(dimension, size, step));
}

template <class D>
void squeeze(AnyTensor<D> self, Source<D> given) {
  const AnyTensor<D> source = given.value_or(self);
  Layout layout = source.operand();
  for (int d = layout.rank() - 1; d >= 0; --d) {
    if (layout.size(d) == 1) layout.selectInPlace(d, 0);
  }
  if (layout.count() == 1) layout.strides[0] = 1;
  self.alias(source, layout);
}

template <class D>
void squeezeDimension(AnyTensor<D> self, Source<D> given, int dimension) {
  const AnyTensor<D> source = given.value_or(self);
  requireDimension(source, dimension, 2);
  self.alias(source, source.size(dimension) == 1 ? source.view().select(dimension, 0) : source.view());
}

template <class D>
void unsqueeze(AnyTensor<D> self, Source<D> given, int dimension) {
  const AnyTensor<D> source = given.value_or(self);
  requireArg(dimension >= 0 && dimension <= source.rank(), 2, "dimension {} out of range", dimension + 1L);
  requireArg(!source.isEmpty(), 2, "cannot unsqueeze empty tensor");
  self.alias(source, source.view().unsqueeze(dimension));
}

// One size may be -1, and is then whatever makes the counts agree.
template <class D>
void view(AnyTensor<D> self, AnyTensor<D> source, Sizes sizes) {
  requireArg(source.isContiguous(), 1, "input is not contiguous");
  self.point(source.raw->storage, source.raw->storageOffset,
             ShapeRequest(inferredShape(sizes, source.count()), nullptr));
}

template <class D>
void expand(AnyTensor<D> self, AnyTensor<D> source, Sizes sizes) {
  requireArg(!source.isEmpty(), 2, "can't expand an empty tensor");
  requireArg(std::all_of(sizes.begin(), sizes.end(), [](Index size) { return size > 0; }), 3, "invalid size {}", sizes);
  contiguousStrides(sizes);  // refuses a count that overflows
  self.alias(source, source.view().expand(sizes));
}

// Expands each source to the smallest shape that they all fit.
template <class D>
void expandTogether(TensorList<D> results, TensorList<D> sources) {
  Dims common;
  for (int i = 0; i < sources.count; ++i) {
    requireArg(!sources[i].isEmpty(), 2, "can't expand empty tensor {}", i + 1);
    common = broadcastShape(common, sources[i].shape());
  }
  for (int i = 0; i < sources.count; ++i) expand(results[i], sources[i], common);
}

// Queries and single elements.

template <class D>
Index size(AnyTensor<D> self, int dimension) {
  requireDimension(self, dimension, 2);
  return self.size(dimension);
}

template <class D>
Index stride(AnyTensor<D> self, int dimension) {
  requireDimension(self, dimension, 2);
  return self.stride(dimension);
}

template <class D>
bool isSetTo(AnyTensor<D> self, AnyTensor<D> other) {
  return self.raw->storage && self.raw->storage == other.raw->storage &&
         self.raw->storageOffset == other.raw->storageOffset && sameSizes(self.shape(), other.shape()) &&
         sameSizes(self.strides(), other.strides());
}

template <class D>
std::byte* element(AnyTensor<D> self, std::initializer_list<Index> indices) {
  requireArg(size_t(self.rank()) == indices.size(), 1, "tensor must have {} dimensions, not {}", indices.size(),
             self.rank());
  std::byte* address = self.operand().data;
  for (int d = 0; d < self.rank(); ++d) {
    const Index index = indices.begin()[d];
    requireArg(index >= 0 && index < self.size(d), 2, "index {} out of range for size {}", index + 1, self.size(d));
    address += index * self.stride(d) * sizeOf(self.type);
  }
  return address;
}

template <class D, class T, class... Indices>
T getElement(Tensor<D, T> self, Indices... indices) {
  T value;
  copyToHost(self.device, &value, element(self, {indices...}), sizeof(T));
  return value;
}

template <class D, class T, class... Indices>
void setElement(Tensor<D, T> self, T value, Indices... indices) {
  copyToDevice(self.device, element(self, {indices...}), &value, sizeof(T));
}

// Copies.

template <class D>
void copy(AnyTensor<D> self, AnyTensor<D> source) {
  rk::copy(self, source);
}

template <class D>
void clone(AnyTensor<D> self, AnyTensor<D> source) {
  copyInto(self, source);
}

// A new tensor, after `initialise(tensor, arguments...)`.
template <class D, class T, auto initialise>
struct Constructor;

template <class D, class T, class... Args, void (*initialise)(AnyTensor<D>, Args...)>
struct Constructor<D, T, initialise> {
  static RawTensor* create(D device, Args... arguments) {
    OwnedTensor<D, T> tensor(device);
    initialise(tensor, arguments...);
    return tensor.handOver();
  }
};

template <class D>
void leaveEmpty(AnyTensor<D>) {}

template <class D, class T>
RawTensor* contiguous(D device, Tensor<D, T> source) {
  if (!source.isContiguous()) return Constructor<D, T, clone<D>>::create(device, source);
  retainRaw(source.raw);
  return source.raw;
}

}  // namespace rk::tensor
