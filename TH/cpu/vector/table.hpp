// THVector's dispatch tables: one for each element type and instruction set, AVX included.
#pragma once

#include <cstdint>

#include "TH/cpu/isa.hpp"
#include "generic/core/element.hpp"

namespace rk::cpu {

// normal_fill pairs each value in the first half of a block with the one in the second.
inline constexpr Index normalBlock = 16;
inline constexpr Index mostNormalBlocks = 64;

// A count of zero or less does nothing.
template <class T>
struct VectorTable {
  void (*fill)(T* x, T c, Index n);
  void (*adds)(T* y, const T* x, T c, Index n);
  void (*muls)(T* y, const T* x, T c, Index n);
  void (*divs)(T* y, const T* x, T c, Index n);
  void (*cadd)(T* z, const T* x, const T* y, T c, Index n);
  void (*cmul)(T* z, const T* x, const T* y, Index n);
  void (*cdiv)(T* z, const T* x, const T* y, Index n);

  // For integers only.
  bool (*hasZero)(const T* x, Index n);

  // For the floating types only.
  void (*sigmoid)(T* y, const T* x, Index n);
  void (*fromInt)(T* y, const int* x, Index n);
  void (*normalBlocks)(T* y, const uint32_t* words, Index blocks, T mean, T deviation);
};

template <Isa isa, class T>
struct VectorKernels {
  static const VectorTable<T> entry;
};

template <class T>
RK_INLINE const VectorTable<T>& vectorTable() {
#if defined(__x86_64__)
  if (activeIsa == Isa::Avx) return VectorKernels<Isa::Avx, T>::entry;
#endif
  return dispatch<VectorKernels, T>();
}

}  // namespace rk::cpu
