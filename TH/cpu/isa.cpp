#include "TH/cpu/isa.hpp"

#include <strings.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace rk::cpu {
namespace {

bool hostHas(Isa isa) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (isa == Isa::Avx) return __builtin_cpu_supports("avx");
  // Every CPU with AVX2, FMA and BMI2 also has F16C.
  if (isa == Isa::Avx2) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  }
  if (isa == Isa::Avx512) {
    return hostHas(Isa::Avx2) && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  }
#elif defined(__aarch64__)
  if (isa == Isa::Neon) return true;
#elif defined(__powerpc64__) && defined(__LITTLE_ENDIAN__)
  if (isa == Isa::Vsx) return true;
#endif
  return isa == Isa::Default;
}

Isa chooseIsa() {
  const char* forced = std::getenv("TH_SIMD");
  Isa best = Isa::Default;
  for (const Isa isa : {Isa::Default, Isa::Avx, Isa::Avx2, Isa::Avx512, Isa::Neon, Isa::Vsx}) {
    if (!hostHas(isa)) continue;
    if (forced && strcasecmp(forced, isaName(isa)) == 0) return isa;
    best = isa;
  }
  if (forced && *forced) std::fprintf(stderr, "TH_SIMD=%s is not available here; using %s\n", forced, isaName(best));
  return best;
}

}  // namespace

const char* isaName(Isa isa) {
  constexpr const char* names[] = {"DEFAULT", "AVX", "AVX2", "AVX512", "NEON", "VSX"};
  return names[static_cast<int>(isa)];
}

const Isa activeIsa = chooseIsa();

}  // namespace rk::cpu
