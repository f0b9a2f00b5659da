#include <cstring>
#include <memory>

#include "TH/cpu/device.hpp"
#include "THStorage.h"
#include "generic/core/error.hpp"
#include "generic/core/heap.hpp"

namespace rk::cpu {
namespace {

static_assert(sizeof(HostStorage) == sizeof(THFloatStorage) && refcounted == TH_STORAGE_REFCOUNTED);

Index bytesFor(ElementType type, Index size) {
  Index bytes = 0;
  require(size >= 0 && !__builtin_mul_overflow(size, sizeOf(type), &bytes), "invalid storage size {}", size);
  return bytes;
}

// The default allocator is called directly, so that its failure unwinds our frames as an Error.
std::byte* allocateWith(THAllocator* allocator, void* context, Index bytes) {
  void* block = allocator == &THDefaultAllocator ? heap::allocate(bytes) : allocator->malloc(context, bytes);
  require(block || bytes == 0, "not enough memory: the allocator gave nothing for {} bytes", bytes);
  return static_cast<std::byte*>(block);
}

std::byte* reallocateData(const HostStorage& storage, Index oldBytes, Index bytes) {
  THAllocator* allocator = storage.allocator;
  if (allocator == &THDefaultAllocator) return static_cast<std::byte*>(heap::reallocate(storage.data, bytes));
  if (allocator->realloc) {
    void* moved = allocator->realloc(storage.allocatorContext, storage.data, bytes);
    require(moved || bytes == 0, "not enough memory: the allocator gave nothing for {} bytes", bytes);
    return static_cast<std::byte*>(moved);
  }
  std::byte* moved = bytes > 0 ? allocateWith(allocator, storage.allocatorContext, bytes) : nullptr;
  if (storage.data) {
    if (moved) std::memcpy(moved, storage.data, smaller(oldBytes, bytes));
    allocator->free(storage.allocatorContext, storage.data);
  }
  return moved;
}

}  // namespace

RawStorage* adoptStorage(void* data, Index size, THAllocator* allocator, void* context) {
  require(size >= 0, "invalid storage size {}", size);
  require(allocator != nullptr, "the allocator is null");
  constexpr char flags = TH_STORAGE_REFCOUNTED | TH_STORAGE_RESIZABLE | TH_STORAGE_FREEMEM;
  auto* storage = new (heap::allocate(sizeof(HostStorage)))
      HostStorage{static_cast<std::byte*>(data), size, 1, flags, allocator, context, nullptr};
  return reinterpret_cast<RawStorage*>(storage);
}

RawStorage* newStorage(ElementType type, Index size, THAllocator* allocator, void* context) {
  std::unique_ptr<RawStorage, void (*)(void*)> storage(adoptStorage(nullptr, size, allocator, context), heap::free);
  storage->data = allocateWith(allocator, context, bytesFor(type, size));
  return storage.release();
}

RawStorage* newStorage(Device, ElementType type, Index size) {
  return newStorage(type, size, &THDefaultAllocator, nullptr);
}

void resizeStorage(Device, RawStorage* raw, ElementType type, Index size) {
  auto& storage = *reinterpret_cast<HostStorage*>(raw);
  require(storage.flag & TH_STORAGE_RESIZABLE, "Trying to resize storage that is not resizable");
  storage.data = reallocateData(storage, storage.size * sizeOf(type), bytesFor(type, size));
  storage.size = size;
}

void releaseStorage(Device device, RawStorage* raw) {
  if (!dropReference(raw)) return;
  auto* storage = reinterpret_cast<HostStorage*>(raw);
  if (storage->flag & TH_STORAGE_FREEMEM) storage->allocator->free(storage->allocatorContext, storage->data);
  if (storage->flag & TH_STORAGE_VIEW) releaseStorage(device, reinterpret_cast<RawStorage*>(storage->view));
  heap::free(storage);
}

}  // namespace rk::cpu
