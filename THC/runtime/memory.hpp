// Device memory from a state's allocators, and when to ask its garbage collector to run.
#pragma once

#include "THC/cuda/status.hpp"
#include "generic/core/function_ref.hpp"

namespace rk::cuda {

// cudaMalloc and cudaFree.
extern THCDeviceAllocator plainAllocator;

// Runs `attempt`, and again after a collection if memory has run out. Fails if the last attempt did.
void obtainMemory(Device, Index bytes, FunctionRef<cudaError_t()> attempt);
// Memory on the current device, for its current stream. No bytes give a null pointer.
std::byte* allocate(Device, const THCDeviceAllocator& allocator, void* context, Index bytes);
void emptyCache(const THCState& state);

// Counts the bytes that storages have taken or given back.
void account(THCState* state, Index bytes);
// The next collection is due once storages have grown by a sixteenth of a device.
void postponeCollection(THCState& state);

// Whether the caching allocator gave out this pointer.
bool isFromCache(const void* data);
// As THCCachingAllocator_recordStream, but it ignores memory from anywhere else.
void noteUseInCache(const void* data, THCStream& stream);

}  // namespace rk::cuda
