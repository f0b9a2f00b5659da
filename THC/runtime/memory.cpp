#include "THC/runtime/memory.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "THC/exports/call.hpp"
#include "THC/runtime/devices.hpp"

namespace rk::cuda {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

Index growthBetweenCollections(const THCState& state) { return Index(state.deviceProperties[0].totalGlobalMem / 16); }

void collect(THCState& state) {
  postponeCollection(state);  // first, since finalisers may make tensors
  state.cutorchGCFunction(state.cutorchGCData);
}

cudaError_t attemptWithCollection(Device device, FunctionRef<cudaError_t()> attempt) {
  THCState& state = initialised(device.state);
  cudaError_t status = attempt();
  if (status == cudaErrorMemoryAllocation && state.cutorchGCFunction) {
    cudaGetLastError();
    if (device.mayCollect) {
      collect(state);
      status = attempt();
    } else {
      std::atomic_ref(state.heapSoftmax).store(std::numeric_limits<Index>::min(), relaxed);
    }
  }
  if (status != cudaSuccess) cudaGetLastError();
  return status;
}

}  // namespace

void obtainMemory(Device device, Index bytes, FunctionRef<cudaError_t()> attempt) {
  const cudaError_t status = attemptWithCollection(device, attempt);
  require(status != cudaErrorMemoryAllocation,
          "cuda runtime error ({}) : out of memory: no room for {} bytes on device {}", int(status), bytes,
          status == cudaErrorMemoryAllocation ? currentDevice() + 1 : 0);
  check(status);
}

std::byte* allocate(Device device, const THCDeviceAllocator& allocator, void* context, Index bytes) {
  void* data = nullptr;
  if (bytes > 0) obtainMemory(device, bytes, [&] { return allocator.malloc(context, &data, bytes, streamOf(device)); });
  return static_cast<std::byte*>(data);
}

void emptyCache(const THCState& state) {
  const THCDeviceAllocator& allocator = *state.cudaDeviceAllocator;
  if (allocator.emptyCache) warnOfFailure(allocator.emptyCache(allocator.state));
}

void* acquireScratch(Device device, Index bytes) {
  const THCDeviceAllocator& allocator = *initialised(device.state).cudaDeviceAllocator;
  return allocate(device, allocator, allocator.state, larger(bytes, 1));
}

void releaseScratch(Device device, void* block) { warnOfFailure(THCudaFree(device.state, block)); }

void account(THCState* state, Index bytes) {
  if (!state || state->numDevices == 0) return;
  const Index held = std::atomic_ref(state->heapDelta).fetch_add(bytes, relaxed) + bytes;
  const Index limit = held + growthBetweenCollections(*state);
  const std::atomic_ref due(state->heapSoftmax);
  if (limit < due.load(relaxed)) due.store(limit, relaxed);
}

void postponeCollection(THCState& state) {
  const Index held = std::atomic_ref(state.heapDelta).load(relaxed);
  std::atomic_ref(state.heapSoftmax).store(held + growthBetweenCollections(state), relaxed);
}

void collectIfDue(Device device) {
  THCState* state = device.state;
  if (!state || !state->cutorchGCFunction || !device.mayCollect) return;
  if (std::atomic_ref(state->heapDelta).load(relaxed) > std::atomic_ref(state->heapSoftmax).load(relaxed)) {
    collect(*state);
  }
}

}  // namespace rk::cuda

using namespace rk;
using namespace rk::cuda;

THAllocator* THCState_getCudaHostAllocator(THCState* state) { return state->cudaHostAllocator; }
THAllocator* THCState_getCudaUVAAllocator(THCState* state) { return state->cudaUVAAllocator; }
THCDeviceAllocator* THCState_getDeviceAllocator(THCState* state) { return state->cudaDeviceAllocator; }
void THCState_setDeviceAllocator(THCState* state, THCDeviceAllocator* allocator) {
  state->cudaDeviceAllocator = allocator;
}
int THCState_isCachingAllocatorEnabled(THCState* state) {
  return state->cudaDeviceAllocator == THCCachingAllocator_get();
}

cudaError_t THCudaMalloc(THCState* state, void** data, size_t bytes) {
  return guard([&] {
    const THCDeviceAllocator& allocator = *initialised(state).cudaDeviceAllocator;
    return attemptWithCollection({state},
                                 [&] { return allocator.malloc(allocator.state, data, bytes, streamOf({state})); });
  });
}
cudaError_t THCudaFree(THCState* state, void* data) {
  return state->cudaDeviceAllocator->free(state->cudaDeviceAllocator->state, data);
}

void* THCudaHostAlloc(THCState* state, size_t bytes) { return state->cudaHostAllocator->malloc(nullptr, Index(bytes)); }
void THCudaHostFree(THCState* state, void* data) { state->cudaHostAllocator->free(nullptr, data); }
void THCudaHostRecord(THCState* state, void* data) {
  THCudaCheck(THCCachingHostAllocator_recordEvent(data, THCState_getStream(state)));
}

cudaError_t THCudaMemGetInfo(THCState* state, size_t* freeBytes, size_t* totalBytes) {
  size_t largestBlock = 0;
  return THCudaMemGetInfoCached(state, freeBytes, totalBytes, &largestBlock);
}
cudaError_t THCudaMemGetInfoCached(THCState* state, size_t* freeBytes, size_t* totalBytes, size_t* largestBlock) {
  const THCDeviceAllocator& allocator = *state->cudaDeviceAllocator;
  int device = 0;
  size_t cached = 0;
  cudaError_t status = cudaGetDevice(&device);
  if (status == cudaSuccess) status = cudaMemGetInfo(freeBytes, totalBytes);
  if (status != cudaSuccess) return status;
  *largestBlock = *freeBytes;
  if (allocator.cacheInfo) status = allocator.cacheInfo(allocator.state, device, &cached, largestBlock);
  *freeBytes += cached;
  return status;
}

void THCSetGCHandler(THCState* state, void (*collect)(void* data), void* data) {
  state->cutorchGCFunction = collect;
  state->cutorchGCData = data;
}
void THCHeapUpdate(THCState* state, ptrdiff_t bytes) { account(state, bytes); }
