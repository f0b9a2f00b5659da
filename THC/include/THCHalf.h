/* CUDA's half type, for C as well. */
#ifndef THC_HALF_CONVERSION_INC
#define THC_HALF_CONVERSION_INC

#include <cuda_fp16.h>
#include <stdint.h>
#include "THCGeneral.h"

#define CUDA_HALF_TENSOR 1

/* CUDA declares it only for C++. Either way it is two bytes, passed as an integer. */
#ifndef __cplusplus
typedef struct {
  unsigned short x;
} half;
#endif

/* One value on the host. */
THC_API half THC_float2half(float value);
THC_API float THC_half2float(half value);

/* Arrays on the current device. */
THC_API void THCFloat2Half(THCState* state, half* result, float* source, ptrdiff_t count);
THC_API void THCHalf2Float(THCState* state, float* result, half* source, ptrdiff_t count);

/* Whether the current device has half arithmetic, and whether that is at least as fast as float. */
THC_API int THC_nativeHalfInstructions(THCState* state);
THC_API int THC_fastHalfInstructions(THCState* state);

#endif
