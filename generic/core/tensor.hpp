// Handles to the caller's tensors: a device, a pointer to the C struct and an element type.
#pragma once

#include <optional>

#include "generic/core/error.hpp"
#include "generic/core/overlap.hpp"
#include "generic/core/raw.hpp"
#include "generic/core/view.hpp"

namespace rk {

// Sizes and strides as Torch7 reads a request for them.
struct RK_SHARED ShapeRequest {
  Dims shape;
  Dims strides;
  Index reach = 0;  // elements from the first to just past the last

  // A size of zero or less ends the shape. A negative stride, or none, is the contiguous one.
  ShapeRequest(Sizes sizes, const Index* strides);
};

// Rewrites a tensor's two THAlloc blocks, growing them first if `rank` needs it.
RK_SHARED void reserveDimensions(RawTensor* tensor, int rank);
RK_SHARED void writeDimensions(RawTensor* tensor, Sizes shape, Sizes strides);
RK_SHARED RawTensor* allocateTensor();
RK_SHARED void deallocateTensor(RawTensor* tensor);
// Fails if the tensor reaches outside its storage, as it does once that has been shrunk.
RK_SHARED Operand checkedOperand(const RawTensor* tensor, ElementType type);

template <class D>
struct AnyTensor {
  [[no_unique_address]] D device;
  RawTensor* raw;
  ElementType type;

  int rank() const { return raw->nDimension; }
  Index size(int d) const { return raw->size[d]; }
  Index stride(int d) const { return raw->stride[d]; }
  Sizes shape() const { return {raw->size, size_t(rank())}; }
  Sizes strides() const { return {raw->stride, size_t(rank())}; }
  Index count() const { return elementCount(shape()); }
  bool isEmpty() const { return rank() == 0; }
  bool isContiguous() const { return Operand{nullptr, raw->size, raw->stride, rank(), type}.isContiguous(); }
  bool hasShape(const Dims& other) const { return sameSizes(shape(), other); }

  Operand operand() const { return checkedOperand(raw, type); }
  operator Operand() const { return operand(); }
  View<D> view() const { return {device, operand()}; }
  ByteRange storageExtent() const {
    const RawStorage* storage = raw->storage;
    return storage ? ByteRange{storage->data, storage->data + storage->size * sizeOf(type)} : ByteRange{};
  }

  // Keeps the contents, never shrinks the storage, and keeps the strides if the shape is right already.
  void resize(const Dims& shape) const {
    if (!hasShape(shape)) point(raw->storage, raw->storageOffset, ShapeRequest(shape, nullptr));
  }

  // Resizes a result. A view that only lacks, or has, some dimensions of size one keeps its elements.
  void fit(const Dims& target) const {
    if (hasShape(target)) return;
    if (isContiguous() || !sameButForOnes(shape(), target)) return resize(target);
    const View<D> kept = view().reshape(target);
    reserveDimensions(raw, kept.rank());
    writeDimensions(raw, kept.shape, kept.strides);
  }

  // Makes this a view of `storage`, which grows if it must. On failure nothing has changed.
  void point(RawStorage* storage, Index offset, const ShapeRequest& request) const {
    Index needed = 0;
    require(offset >= 0 && !__builtin_add_overflow(offset, request.reach, &needed), "invalid storage offset {}",
            offset);
    reserveDimensions(raw, request.shape.rank());
    if (request.reach > 0 && !storage) {
      replaceStorage(newStorage(device, type, needed));
    } else {
      if (request.reach > 0 && needed > storage->size) resizeStorage(device, storage, type, needed);
      share(storage);
    }
    raw->storageOffset = offset;
    writeDimensions(raw, request.shape, request.strides);
  }

  // Makes this the given view of `source`'s storage.
  void alias(const AnyTensor& source, const Layout& layout) const {
    reserveDimensions(raw, layout.rank());
    RawStorage* storage = source.raw->storage;
    raw->storageOffset = layout.rank() > 0 ? (layout.data - storage->data) / sizeOf(type) : source.raw->storageOffset;
    writeDimensions(raw, layout.shape, layout.strides);
    share(storage);
  }

  void release() const {
    if (!dropReference(raw)) return;
    replaceStorage(nullptr);
    deallocateTensor(raw);
  }

 private:
  void share(RawStorage* storage) const {
    if (storage == raw->storage) return;
    retainRaw(storage);
    replaceStorage(storage);
  }
  void replaceStorage(RawStorage* owned) const { releaseStorage(device, std::exchange(raw->storage, owned)); }
};

// What front ends take, so that the compiler checks element types at the C boundary.
template <class D, class T>
struct Tensor : AnyTensor<D> {
  Tensor(D device, RawTensor* raw) : AnyTensor<D>{device, raw, typeOf<T>} {}
};

// A parameter that may be null in C.
template <class D, class T>
using OptionalTensor = std::optional<Tensor<D, T>>;

// A C array of tensors.
template <class D>
struct TensorList {
  [[no_unique_address]] D device;
  RawTensor* const* raw;
  int count;
  ElementType type;

  AnyTensor<D> operator[](int i) const {
    require(raw && raw[i], "tensor {} of the list is null", i + 1);
    return {device, raw[i], type};
  }
};

template <class D>
void requireDimension(AnyTensor<D> tensor, int dimension, int argument) {
  requireArg(dimension >= 0 && dimension < tensor.rank(), argument, "dimension {} out of range of {}D tensor",
             dimension + 1L, tensor.rank());
}

// A new empty tensor, freed at the end of the scope unless it is handed over.
template <class D, class T>
struct OwnedTensor : Tensor<D, T> {
  explicit OwnedTensor(D device) : Tensor<D, T>(device, allocateTensor()) {}
  OwnedTensor(const OwnedTensor&) = delete;
  OwnedTensor& operator=(const OwnedTensor&) = delete;
  ~OwnedTensor() { this->release(); }

  RawTensor* handOver() { return std::exchange(this->raw, nullptr); }
};

}  // namespace rk
