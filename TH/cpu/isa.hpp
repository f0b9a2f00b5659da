// Instruction sets, and the choice among a kernel's copies. cmake/Kernels.cmake lists the same sets.
#pragma once

#include "generic/core/config.hpp"

namespace rk::cpu {

enum class Isa { Default, Avx, Avx2, Avx512, Neon, Vsx };

// The widest vector of any set. Staging buffers are aligned and padded to it.
inline constexpr int maxVectorBytes = 64;

// The best set that this CPU has, or the one that TH_SIMD names if the CPU has it. Fixed at load.
RK_SHARED extern const Isa activeIsa;
RK_SHARED const char* isaName(Isa isa);

// The active copy of `Kernel<isa, Args...>::entry`. A header declares that static member, and a kernel
// file, compiled once for each set, defines it. Engines have no AVX copy: only THVector does.
template <template <Isa, class...> class Kernel, class... Args>
auto& dispatch() {
#if defined(__x86_64__)
  if (activeIsa == Isa::Avx512) return Kernel<Isa::Avx512, Args...>::entry;
  if (activeIsa == Isa::Avx2) return Kernel<Isa::Avx2, Args...>::entry;
#elif defined(__aarch64__)
  if (activeIsa == Isa::Neon) return Kernel<Isa::Neon, Args...>::entry;
#elif defined(__powerpc64__) && defined(__LITTLE_ENDIAN__)
  if (activeIsa == Isa::Vsx) return Kernel<Isa::Vsx, Args...>::entry;
#endif
  return Kernel<Isa::Default, Args...>::entry;
}

// Passes a number where dispatch() wants a type.
template <int n>
struct Count {};

}  // namespace rk::cpu
