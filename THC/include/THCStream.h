/* Reference-counted CUDA streams. */
#ifndef THC_STREAM_INC
#define THC_STREAM_INC

#include "THCGeneral.h"

struct THCStream {
  cudaStream_t stream;
  int device;
  int refcount;
};

/* On the current device, with the flags of cudaStreamCreateWithFlags. */
THC_API THCStream* THCStream_new(int flags);
THC_API THCStream* THCStream_newWithPriority(int flags, int priority);

/* It lives for ever: retaining and freeing it do nothing. */
THC_API THCStream* THCStream_defaultStream(int device);

THC_API void THCStream_retain(THCStream* self);
THC_API void THCStream_free(THCStream* self);

#endif
