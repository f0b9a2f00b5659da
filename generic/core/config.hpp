// Definitions that every C++ file shares, kernels included.
#pragma once

#include <cstddef>

// Marks the C++ symbols of libTH that our other libraries call.
#define RK_SHARED __attribute__((visibility("default")))

// Element code. It is always inlined, so that no out-of-line copy built for one instruction set can
// be linked into another's kernels.
#ifdef __CUDACC__
#define RK_INLINE __host__ __device__ __forceinline__
#else
#define RK_INLINE __attribute__((always_inline)) inline
#endif

namespace rk {

using Index = long;

inline constexpr int maxRank = 64;
// Results and inputs of one map or reduction.
inline constexpr int maxOperands = 8;

RK_INLINE constexpr Index ceilDiv(Index a, Index b) { return (a + b - 1) / b; }
RK_INLINE constexpr Index roundUp(Index a, Index multiple) { return ceilDiv(a, multiple) * multiple; }
RK_INLINE constexpr Index smaller(Index a, Index b) { return a < b ? a : b; }
RK_INLINE constexpr Index larger(Index a, Index b) { return a < b ? b : a; }

}  // namespace rk
