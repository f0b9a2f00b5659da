// Most tensors that Lua makes are short-lived views. Reusing their structs saves three allocations for each.
#pragma once

#include <atomic>

#include "lua/binding/element_type.hpp"

namespace rk::binding {

// Collected tensors, without a storage but with their blocks for sizes and strides. They serve any element type.
class SpareTensors {
 public:
  // Drops one reference to `tensor`.
  void release(const ElementType& type, Tensor* tensor) {
    const bool isLast = std::atomic_ref(tensor->refcount).load(std::memory_order_acquire) == 1;
    if (room_ == 0 || !isLast || tensor->flag != TH_TENSOR_REFCOUNTED) return type.tensor.free(tensor);
    Storage* storage = std::exchange(tensor->storage, reinterpret_cast<Storage*>(first_));
    first_ = tensor;
    --room_;
    if (storage) type.storage.free(storage);
  }

  // An empty tensor with room for `rank` sizes and strides.
  Tensor* take(const ElementType& type, int rank = 0) {
    Tensor* tensor = first_ ? pop() : type.tensor.create();
    if (tensor->nDimension < rank) {
      tensor->size = static_cast<long*>(THRealloc(tensor->size, rank * ptrdiff_t{sizeof(long)}));
      tensor->stride = static_cast<long*>(THRealloc(tensor->stride, rank * ptrdiff_t{sizeof(long)}));
    }
    tensor->nDimension = 0;
    tensor->storageOffset = 0;
    return tensor;
  }

  // Frees them all, and keeps no more.
  void close() {
    while (first_) THByteTensor_free(pop());
    room_ = 0;
  }

 private:
  Tensor* pop() {
    Tensor* tensor = first_;
    first_ = reinterpret_cast<Tensor*>(std::exchange(tensor->storage, nullptr));
    ++room_;
    return tensor;
  }

  Tensor* first_ = nullptr;  // each links to the next through its `storage`
  int room_ = 1 << 14;       // about two megabytes
};

}  // namespace rk::binding
