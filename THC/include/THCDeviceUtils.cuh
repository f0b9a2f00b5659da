// Small helpers for kernels.
#ifndef THC_DEVICE_UTILS_INC
#define THC_DEVICE_UTILS_INC

#include <cuda_runtime.h>

#define THC_HOST_DEVICE __host__ __device__ __forceinline__
#define THC_DEVICE __device__ __forceinline__

// 2 to the 24th: a float holds every integer up to it.
#define FLOAT32_MAX_CONSECUTIVE_INT 16777216.0f

template <class T>
THC_HOST_DEVICE T THCCeilDiv(T value, T divisor) {
  return value / divisor + T(value % divisor > 0);
}

template <class T>
THC_HOST_DEVICE T THCRoundUp(T value, T multiple) {
  return multiple * THCCeilDiv(value, multiple);
}

#ifdef __CUDACC__

// Reads through the cache for data that the kernel does not write.
template <class T>
THC_DEVICE T doLdg(const T* address) {
  return __ldg(address);
}

THC_DEVICE unsigned ACTIVE_MASK() { return __activemask(); }
THC_DEVICE int WARP_BALLOT(int vote, unsigned lanes = ~0U) { return __ballot_sync(lanes, vote); }

#define THC_DEFINE_SHUFFLE(name, builtin, Distance)                                     \
  template <class T>                                                                    \
  THC_DEVICE T name(T value, Distance distance, int width = 32, unsigned lanes = ~0U) { \
    return builtin(lanes, value, distance, width);                                      \
  }
THC_DEFINE_SHUFFLE(WARP_SHFL, __shfl_sync, int)
THC_DEFINE_SHUFFLE(WARP_SHFL_XOR, __shfl_xor_sync, int)
THC_DEFINE_SHUFFLE(WARP_SHFL_UP, __shfl_up_sync, unsigned)
THC_DEFINE_SHUFFLE(WARP_SHFL_DOWN, __shfl_down_sync, unsigned)
#undef THC_DEFINE_SHUFFLE

#endif

#endif
