// Device storages of any element type.
#pragma once

#include "THC/runtime/devices.hpp"

namespace rk::cuda {

struct [[gnu::may_alias]] DeviceStorage {
  std::byte* data;
  Index size;
  int refcount;
  char flag;
  THCDeviceAllocator* allocator;
  void* allocatorContext;
  DeviceStorage* view;
  int device;
  unsigned char elementBytes;  // in the padding of THCStorage
};

// A storage whose elements come from the allocator, and one that takes over `data`.
RawStorage* allocatedStorage(Device, ElementType type, Index size, THCDeviceAllocator* allocator, void* context);
RawStorage* adoptStorage(Device, ElementType type, void* data, Index size, THCDeviceAllocator* allocator,
                         void* context);
// The same, for memory from THCudaMalloc or cudaMalloc.
RawStorage* adoptPlainStorage(Device, ElementType type, void* data, Index size);

// Whether kernels on the current device may use the storage, which may be null or empty.
bool isReachable(Device, const RawStorage* storage);

// The device that holds a storage. For a null or empty one it is the current device.
int homeOf(const RawStorage* storage);

// Makes a storage's own device the current one, for work on the storage.
class AtHome : OnDevice {
 public:
  AtHome(Device device, const RawStorage* storage);
};

}  // namespace rk::cuda
