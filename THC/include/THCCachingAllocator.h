/* Device memory that is kept for reuse by the stream that it was allocated on. */
#ifndef THC_DEVICE_ALLOCATOR_INC
#define THC_DEVICE_ALLOCATOR_INC

#include "THCGeneral.h"
#include "THCStream.h"

THC_API THCDeviceAllocator* THCCachingAllocator_get(void);

/* The cudaMalloc block that an allocation is part of, and that block's size unless `size` is NULL. */
THC_API void* THCCachingAllocator_getBaseAllocation(void* pointer, size_t* size);

/* Says that another stream uses the allocation too. Once freed, it is not reused until that stream has caught up. */
THC_API void THCCachingAllocator_recordStream(void* pointer, THCStream* stream);

#if defined(__cplusplus) && __cplusplus >= 201103L
#include <mutex>

/* Whoever holds it keeps the cache from calling cudaFree, which can deadlock with NCCL. */
THC_API std::mutex* THCCachingAllocator_getCudaFreeMutex();
#endif

#endif
