// Reading and writing elements in a kernel, where their type may be a run-time value.
#pragma once

#include "THC/cuda/device.hpp"

namespace rk::cuda {

// elementCast, with the card's own instructions for half.
template <class To, class From>
RK_INLINE To convert(From value) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<From, Half> && !std::is_same_v<To, Half>) {
    float wide;
    asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(value.x));
    return elementCast<To>(wide);
  } else if constexpr (std::is_same_v<To, Half> && !std::is_same_v<From, Half>) {
    Half narrow;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow.x) : "f"(float(value)));
    return narrow;
  } else
#endif
    return elementCast<To>(value);
}

template <class T>
__device__ inline T load(ElementType type, const void* base, Index offset = 0) {
  return visitType(type, [&](auto stored) { return convert<T>(static_cast<const decltype(stored)*>(base)[offset]); });
}

template <class T>
__device__ inline void store(ElementType type, void* base, Index offset, T value) {
  visitType(type,
            [&](auto stored) { static_cast<decltype(stored)*>(base)[offset] = convert<decltype(stored)>(value); });
}

}  // namespace rk::cuda
