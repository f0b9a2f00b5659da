/* Where a storage gets its memory. */
#ifndef TH_ALLOCATOR_INC
#define TH_ALLOCATOR_INC

#include "THGeneral.h"

typedef struct THAllocator {
  void* (*malloc)(void* context, ptrdiff_t bytes);
  void* (*realloc)(void* context, void* data, ptrdiff_t bytes);
  void (*free)(void* context, void* data);
} THAllocator;

/* THAlloc, THRealloc and THFree. It needs no context. */
TH_API THAllocator THDefaultAllocator;

/* Maps the file that its THMapAllocatorContext names. Freeing the memory frees the context too. */
TH_API THAllocator THMapAllocator;

/* Maps a shared-memory object, which is removed when the last process lets go of it. */
TH_API THAllocator THRefcountedMapAllocator;

/* With no flag, an existing file is mapped copy-on-write. */
#define TH_ALLOCATOR_MAPPED_SHARED 1    /* writes reach the file, which is created or grown to fit */
#define TH_ALLOCATOR_MAPPED_SHAREDMEM 2 /* likewise, but the name is one for shm_open */
#define TH_ALLOCATOR_MAPPED_EXCLUSIVE 4 /* the file must be new */
#define TH_ALLOCATOR_MAPPED_NOCREATE 8  /* the file must exist */
#define TH_ALLOCATOR_MAPPED_KEEPFD 16   /* the descriptor stays open as long as the mapping */
#define TH_ALLOCATOR_MAPPED_FROMFD 32   /* take over the context's descriptor and open nothing */
#define TH_ALLOCATOR_MAPPED_UNLINK 64   /* remove the name as soon as it is mapped */

typedef struct THMapAllocatorContext_ THMapAllocatorContext;
TH_API THMapAllocatorContext* THMapAllocatorContext_new(const char* filename, int flags);
TH_API THMapAllocatorContext* THMapAllocatorContext_newWithFd(const char* filename, int fd, int flags);
TH_API char* THMapAllocatorContext_filename(THMapAllocatorContext* context);
TH_API int THMapAllocatorContext_fd(THMapAllocatorContext* context);
TH_API ptrdiff_t THMapAllocatorContext_size(THMapAllocatorContext* context);
TH_API void THMapAllocatorContext_free(THMapAllocatorContext* context);

/* Change the count of holders that all processes share. decref returns whether it reached zero. */
TH_API void THRefcountedMapAllocator_incref(THMapAllocatorContext* context, void* data);
TH_API int THRefcountedMapAllocator_decref(THMapAllocatorContext* context, void* data);

#endif
