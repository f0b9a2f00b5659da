#include "lua/binding/spares.hpp"

#include <atomic>
#include <memory>

namespace rk::binding {
namespace {

template <class Object>
bool hasOneOwner(Object* object) {
  return std::atomic_ref(object->refcount).load(std::memory_order_acquire) == 1;
}

// Frees a tensor if an error, which Lua raises by unwinding, comes before it is finished.
auto unfinished(const ElementType& type, Tensor* tensor) {
  const auto free = [&type](Tensor* lost) { type.tensor.free(lost); };
  return std::unique_ptr<Tensor, decltype(free)>(tensor, free);
}

}  // namespace

void Spares::release(const ElementType& type, Tensor* tensor) {
  if (tensors_.room == 0 || tensor->flag != TH_TENSOR_REFCOUNTED || !hasOneOwner(tensor)) {
    return type.tensor.free(tensor);
  }
  if (tensor->storage) release(type, tensor->storage);
  tensors_.push(tensor);
}

void Spares::release(const ElementType& type, Storage* storage) {
  constexpr char kOrdinary = TH_STORAGE_REFCOUNTED | TH_STORAGE_RESIZABLE | TH_STORAGE_FREEMEM;
  const bool isPlain = hasOneOwner(storage) && storage->flag == kOrdinary && storage->allocator == &THDefaultAllocator;
  const long bytes = isPlain ? storage->size * type.size : 0;
  if (bytes == 0 || bytes > kSmallBytes || storageRoom_ == 0 || storages_[bytes].room == 0) {
    return type.storage.free(storage);
  }
  storages_[bytes].push(storage);
  --storageRoom_;
}

Tensor* Spares::takeTensor(const ElementType& type, int rank) {
  // Any tensor may be resized later, and TH asks for collections only as it makes one, so now and then it must.
  const bool reuses = tensors_.top && ++takenCount_ % 16 != 0;
  auto tensor = unfinished(type, reuses ? tensors_.pop() : type.tensor.create());
  if (tensor->nDimension < rank) {
    tensor->size = static_cast<long*>(THRealloc(tensor->size, rank * ptrdiff_t{sizeof(long)}));
    tensor->stride = static_cast<long*>(THRealloc(tensor->stride, rank * ptrdiff_t{sizeof(long)}));
  }
  tensor->nDimension = 0;
  tensor->storageOffset = 0;
  return tensor.release();
}

Storage* Spares::takeStorage(const ElementType& type, long size) {
  const long bytes = size > 0 && size <= kSmallBytes ? size * type.size : 0;
  if (bytes > kSmallBytes || !storages_[bytes].top || type.isOnDevice()) return type.storage.create(size);
  Storage* storage = storages_[bytes].pop();
  ++storageRoom_;
  storage->size = size;
  return storage;
}

Tensor* Spares::takeSmallTensor(const ElementType& type, std::span<const long> sizes) {
  long count = 1;
  for (const long size : sizes) {
    if (size < 1 || size > kSmallBytes || count * size > kSmallBytes) return nullptr;
    count *= size;
  }
  if (sizes.empty() || type.isOnDevice()) return nullptr;
  const int rank = static_cast<int>(sizes.size());
  auto tensor = unfinished(type, takeTensor(type, rank));
  tensor->storage = takeStorage(type, count);
  tensor->nDimension = rank;
  for (long dimension = rank - 1, stride = 1; dimension >= 0; stride *= sizes[dimension--]) {
    tensor->size[dimension] = sizes[dimension];
    tensor->stride[dimension] = stride;
  }
  return tensor.release();
}

void Spares::close() {
  while (tensors_.top) THByteTensor_free(tensors_.pop());
  for (auto& pile : storages_) {
    while (pile.top) THByteStorage_free(pile.pop());
  }
  tensors_.room = storageRoom_ = 0;
}

}  // namespace rk::binding
