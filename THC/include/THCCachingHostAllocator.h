/* Pinned host memory that is kept for reuse, since giving it back stalls the device. */
#ifndef THC_CACHING_HOST_ALLOCATOR_INC
#define THC_CACHING_HOST_ALLOCATOR_INC

#include "THCGeneral.h"
#include "THCStream.h"

THC_API THAllocator THCCachingHostAllocator;

/* Call it after starting an asynchronous copy. Once freed, the block is not reused until the stream has caught up.
 * Memory from anywhere else is ignored. */
THC_API cudaError_t THCCachingHostAllocator_recordEvent(void* pointer, THCStream* stream);

THC_API void THCCachingHostAllocator_emptyCache(void);

#endif
