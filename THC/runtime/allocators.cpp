// The allocators that keep no cache.
#include "TH/exports/guard.hpp"
#include "THC/runtime/devices.hpp"
#include "THC/runtime/memory.hpp"
#include "THCAllocator.h"

using namespace rk;
using namespace rk::cuda;

namespace {

void* allocateOnHost(ptrdiff_t bytes, cudaError_t (*allocate)(void**, size_t)) {
  return guard([&] {
    require(bytes >= 0, "invalid memory size {}", bytes);
    void* data = nullptr;
    if (bytes > 0) check(allocate(&data, bytes));
    return data;
  });
}

// cudaFree would make a context even for a null pointer.
cudaError_t freeOnDevice(void* /*context*/, void* data) { return data ? cudaFree(data) : cudaSuccess; }

// The context is the number of the device that opened it.
cudaError_t closeShared(void* context, void* data) {
  return statusOf([&] {
    const OnDevice on(int(reinterpret_cast<intptr_t>(context)));
    return cudaIpcCloseMemHandle(data);
  });
}

}  // namespace

THCDeviceAllocator rk::cuda::plainAllocator = {
    [](void*, void** data, size_t bytes, cudaStream_t) { return cudaMalloc(data, bytes); },
    nullptr,
    freeOnDevice,
    nullptr,
    nullptr,
    nullptr};

THCDeviceAllocator THCIpcAllocator = {[](void*, void**, size_t, cudaStream_t) { return cudaErrorNotSupported; },
                                      nullptr,
                                      closeShared,
                                      nullptr,
                                      nullptr,
                                      nullptr};

THAllocator THCudaHostAllocator = {
    [](void*, ptrdiff_t bytes) { return allocateOnHost(bytes, cudaMallocHost); },
    nullptr,
    [](void*, void* data) { warnOfFailure(data ? cudaFreeHost(data) : cudaSuccess); },
};

THAllocator THCUVAAllocator = {
    [](void*, ptrdiff_t bytes) {
      return allocateOnHost(bytes, [](void** data, size_t size) { return cudaMallocManaged(data, size); });
    },
    nullptr,
    [](void* context, void* data) { warnOfFailure(freeOnDevice(context, data)); },
};
