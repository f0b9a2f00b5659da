#include "THC/runtime/storage.hpp"

#include <memory>

#include "THC/exports/call.hpp"
#include "THC/runtime/memory.hpp"
#include "THC/runtime/streams.hpp"
#include "THC/runtime/transfer.hpp"
#include "generic/core/heap.hpp"

namespace rk::cuda {
namespace {

static_assert(sizeof(DeviceStorage) == sizeof(THCudaStorage) &&
              offsetof(DeviceStorage, device) == offsetof(THCudaStorage, device));

Index bytesFor(ElementType type, Index size) {
  Index bytes = 0;
  require(size >= 0 && !__builtin_mul_overflow(size, sizeOf(type), &bytes), "invalid storage size {}", size);
  return bytes;
}

Index ownedBytes(const DeviceStorage& storage) {
  return storage.flag & TH_STORAGE_FREEMEM ? storage.size * storage.elementBytes : 0;
}

void freeData(Device device, const DeviceStorage& storage) {
  if (!(storage.flag & TH_STORAGE_FREEMEM) || !storage.data) return;
  account(device.state, -ownedBytes(storage));
  warnOfFailure(storage.allocator->free(storage.allocatorContext, storage.data));
}

int deviceHolding(const void* data) {
  if (!data) return currentDevice();
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, data));
  require(attributes.type != cudaMemoryTypeUnregistered, "a device storage cannot hold ordinary host memory");
  return attributes.device;
}

// A collector frees tensors at any time, so the cache must know every stream that may still be using one.
void noteUse(Device device, const RawStorage* raw, int user) {
  const auto* storage = reinterpret_cast<const DeviceStorage*>(raw);
  if (!storage || !storage->data || (storage->device == user && !otherStreamsAreUsed())) return;
  while ((storage->flag & TH_STORAGE_VIEW) && storage->view) storage = storage->view;
  noteUseInCache(storage->data, currentStream(device.state, user));
}

void reallocate(Device device, DeviceStorage& storage, Index oldBytes, Index bytes) {
  void* data = storage.data;
  obtainMemory(device, bytes, [&] {
    return storage.allocator->realloc(storage.allocatorContext, &data, oldBytes, bytes, streamOf(device));
  });
  account(device.state, bytes - oldBytes);
  storage.data = static_cast<std::byte*>(data);
}

void moveToNewMemory(Device device, DeviceStorage& storage, Index oldBytes, Index bytes) {
  const auto free = [&](std::byte* data) { warnOfFailure(storage.allocator->free(storage.allocatorContext, data)); };
  std::unique_ptr<std::byte, decltype(free)> moved(
      allocate(device, *storage.allocator, storage.allocatorContext, bytes), free);
  if (const Index kept = storage.data ? smaller(oldBytes, bytes) : 0; kept > 0) {
    noteUse(device, reinterpret_cast<RawStorage*>(&storage), storage.device);
    copyBytes(device, moved.get(), currentDevice(), storage.data, storage.device, kept);
  }
  freeData(device, storage);
  account(device.state, bytes);
  storage.data = moved.release();
  storage.flag |= TH_STORAGE_FREEMEM;
}

}  // namespace

RawStorage* adoptStorage(Device device, ElementType type, void* data, Index size, THCDeviceAllocator* allocator,
                         void* context) {
  const Index bytes = bytesFor(type, size);
  require(allocator != nullptr, "the allocator is null");
  constexpr char flags = TH_STORAGE_REFCOUNTED | TH_STORAGE_RESIZABLE | TH_STORAGE_FREEMEM;
  const int home = deviceHolding(data);
  auto* storage = new (heap::allocate(sizeof(DeviceStorage))) DeviceStorage{
      static_cast<std::byte*>(data), size, 1, flags, allocator, context, nullptr, home, uint8_t(sizeOf(type))};
  if (data) account(device.state, bytes);
  return reinterpret_cast<RawStorage*>(storage);
}

RawStorage* adoptPlainStorage(Device device, ElementType type, void* data, Index size) {
  THCDeviceAllocator* allocator = initialised(device.state).cudaDeviceAllocator;
  if (data && allocator == THCCachingAllocator_get() && !isFromCache(data)) allocator = &plainAllocator;
  return adoptStorage(device, type, data, size, allocator, allocator->state);
}

RawStorage* allocatedStorage(Device device, ElementType type, Index size, THCDeviceAllocator* allocator,
                             void* context) {
  std::unique_ptr<RawStorage, void (*)(void*)> storage(adoptStorage(device, type, nullptr, size, allocator, context),
                                                       heap::free);
  storage->data = allocate(device, *allocator, context, size * sizeOf(type));
  account(device.state, size * sizeOf(type));
  return storage.release();
}

RawStorage* newStorage(Device device, ElementType type, Index size) {
  THCDeviceAllocator* allocator = initialised(device.state).cudaDeviceAllocator;
  return allocatedStorage(device, type, size, allocator, allocator->state);
}

// The storage ends up on the current device, wherever it was.
void resizeStorage(Device device, RawStorage* raw, ElementType type, Index size) {
  auto& storage = *reinterpret_cast<DeviceStorage*>(raw);
  require(storage.flag & TH_STORAGE_RESIZABLE, "Trying to resize storage that is not resizable");
  const bool inPlace = storage.allocator->realloc && (storage.flag & TH_STORAGE_FREEMEM);
  (inPlace ? reallocate : moveToNewMemory)(device, storage, storage.size * sizeOf(type), bytesFor(type, size));
  storage.size = size;
  storage.device = currentDevice();
}

void releaseStorage(Device device, RawStorage* raw) {
  if (!dropReference(raw)) return;
  auto* storage = reinterpret_cast<DeviceStorage*>(raw);
  freeData(device, *storage);
  if (storage->flag & TH_STORAGE_VIEW) releaseStorage(device, reinterpret_cast<RawStorage*>(storage->view));
  heap::free(storage);
}

int homeOf(const RawStorage* storage) {
  return storage && storage->data ? reinterpret_cast<const DeviceStorage*>(storage)->device : currentDevice();
}

bool isReachable(Device device, const RawStorage* storage) {
  if (!storage || !storage->data) return true;
  const int user = device.state && device.state->numDevices == 1 ? 0 : currentDevice();
  const int home = homeOf(storage);
  const bool reachable =
      home == user || (initialised(device.state).p2pKernelAccessEnabled && hasPeerAccess(device.state, user, home));
  if (reachable) noteUse(device, storage, user);
  return reachable;
}

void requireReachable(Device device, const RawStorage* storage) {
  if (isReachable(device, storage)) return;
  fail("arguments are located on different GPUs: one is on device {}, and device {} is current", homeOf(storage) + 1,
       currentDevice() + 1);
}

AtHome::AtHome(Device device, const RawStorage* storage) : OnDevice(homeOf(storage)) {
  noteUse(device, storage, homeOf(storage));
}

}  // namespace rk::cuda
