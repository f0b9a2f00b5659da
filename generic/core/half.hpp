// IEEE binary16 as a storage format. It has no arithmetic, so code must widen it to float first.
#pragma once

#include <cstdint>

#include "THHalf.h"
#include "generic/core/config.hpp"

namespace rk {

using Half = THHalf;

RK_INLINE float halfToFloat(Half value) {
  const uint32_t sign = uint32_t(value.x & 0x8000U) << 16;
  const uint32_t magnitude = uint32_t(value.x & 0x7fffU) << 13;
  // Scaling rebiases the exponent and normalises a subnormal at once.
  const uint32_t finite = __builtin_bit_cast(uint32_t, __builtin_bit_cast(float, magnitude) * 0x1p112F);
  return __builtin_bit_cast(float, sign | (magnitude >= 0x0f800000U ? magnitude | 0x7f800000U : finite));
}

// Rounds to nearest, ties to even.
RK_INLINE Half floatToHalf(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  const uint32_t magnitude = bits & 0x7fffffffU;
  // Adding 0.5 leaves a subnormal's rounded digits at the bottom of the float.
  const uint32_t subnormal = __builtin_bit_cast(uint32_t, __builtin_bit_cast(float, magnitude) + 0.5F) - 0x3f000000U;
  const uint32_t normal = (magnitude - 0x38000000U + 0xfffU + ((magnitude >> 13) & 1U)) >> 13;
  const uint32_t special = magnitude > 0x7f800000U ? 0x7e00U : 0x7c00U;
  const uint32_t rounded = magnitude >= 0x47800000U ? special : magnitude < 0x38800000U ? subnormal : normal;
  return Half{static_cast<unsigned short>(((bits >> 16) & 0x8000U) | rounded)};
}

}  // namespace rk
