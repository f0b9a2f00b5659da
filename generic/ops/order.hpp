// The order that values sort in: every NaN is the same, largest, value, and the two zeros are equal.
#pragma once

#include <cstdint>

#include "generic/core/element.hpp"

namespace rk::ops {

template <class T>
using OrderKey = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

// An unsigned number that compares as the value does.
template <class T>
RK_INLINE OrderKey<T> orderKey(T value) {
  using Key = OrderKey<T>;
  using Signed = std::make_signed_t<Key>;
  constexpr Key middle = Key{1} << (8 * sizeof(Key) - 1);
  if constexpr (isFloating<T>) {
    using Bits = std::conditional_t<sizeof(T) == 2, int16_t, Signed>;
    constexpr Signed infinity = sizeof(T) == 2 ? 0x7c00 : sizeof(T) == 4 ? 0x7f800000 : Signed(0x7ffL << 52);
    const Signed bits = __builtin_bit_cast(Bits, value);
    const Signed magnitude = bits & Signed((Key{1} << (8 * sizeof(T) - 1)) - 1);
    const Signed ordered = bits < 0 ? -magnitude : magnitude;
    return middle + Key(magnitude > infinity ? infinity + 1 : ordered);
  } else {
    return middle + Key(Signed{value});
  }
}

}  // namespace rk::ops
