// For kernels that only move or search.
#pragma once

#include <cstdint>

#include "generic/core/config.hpp"

namespace rk::cuda {

// Calls `visitor(Word{})` with the unsigned integer of that many bytes.
template <class Visitor>
RK_INLINE constexpr void visitWord(Index bytes, const Visitor& visitor) {
  switch (bytes) {
    case 1: return visitor(uint8_t{});
    case 2: return visitor(uint16_t{});
    case 4: return visitor(uint32_t{});
    default: return visitor(uint64_t{});
  }
}

// The first index in [begin, end) that passes the test, or `end`. All after it must pass too.
template <class Test>
RK_INLINE constexpr Index firstWhere(Index begin, Index end, const Test& test) {
  while (begin < end) {
    const Index middle = begin + (end - begin) / 2;
    if (test(middle)) {
      end = middle;
    } else {
      begin = middle + 1;
    }
  }
  return begin;
}

}  // namespace rk::cuda
