// Converts contiguous elements, with the hardware's half conversions where it has them.
#pragma once

#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu::RK_ISA {

template <class To, class From>
void convertValues(To* to, const From* from, Index count) {
  Index done = 0;
#if RK_HIGHWAY && !defined(RK_ISA_IS_Vsx)  // POWER8 has none, and Highway's emulation loses infinities and NaN
  const Tag<float> floats;
  const hn::Rebind<hwy::float16_t, Tag<float>> halves;
  constexpr int lanes = Vec<float>::lanes;
  if constexpr (std::is_same_v<From, Half> && std::is_same_v<To, float>) {
    for (; done + lanes <= count; done += lanes) {
      const auto* source = reinterpret_cast<const hwy::float16_t*>(from + done);
      hn::StoreU(hn::PromoteTo(floats, hn::LoadU(halves, source)), floats, to + done);
    }
  } else if constexpr (std::is_same_v<From, float> && std::is_same_v<To, Half>) {
    for (; done + lanes <= count; done += lanes) {
      auto* target = reinterpret_cast<hwy::float16_t*>(to + done);
      hn::StoreU(hn::DemoteTo(halves, hn::LoadU(floats, from + done)), halves, target);
    }
  }
#endif
#pragma omp simd
  for (Index i = done; i < count; ++i) to[i] = elementCast<To>(from[i]);
}

}  // namespace rk::cpu::RK_ISA
