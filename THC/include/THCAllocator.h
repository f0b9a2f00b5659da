/* Allocators that keep no cache. */
#ifndef THC_ALLOCATOR_INC
#define THC_ALLOCATOR_INC

#include "THCGeneral.h"

/* Pinned host memory. */
THC_API THAllocator THCudaHostAllocator;

/* Managed memory, which the host and every device can address. */
THC_API THAllocator THCUVAAllocator;

/* For memory from cudaIpcOpenMemHandle: it can only close it. */
THC_API THCDeviceAllocator THCIpcAllocator;

#endif
