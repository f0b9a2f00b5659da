// Division by a number that is known before a kernel starts, as a multiplication (Granlund and Montgomery, 1994).
#pragma once

#include <bit>
#include <cstdint>

#include "generic/core/config.hpp"

namespace rk::cuda {

// For dividends that are not negative.
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(Index value) : value_(larger(value, 1)), shift_(int(std::bit_width(uint64_t(value_ - 1)))) {
    const __uint128_t excess = (uint64_t{1} << shift_) - value_;
    multiplier_ = uint64_t((excess << 64) / value_) + 1;
  }

  RK_INLINE Index value() const { return value_; }

  RK_INLINE Index quotient(Index dividend) const {
#ifdef __CUDA_ARCH__
    const uint64_t high = __umul64hi(dividend, multiplier_);
#else
    const auto high = uint64_t(__uint128_t(dividend) * multiplier_ >> 64);
#endif
    return Index((high + dividend) >> shift_);
  }

  // Replaces `number` by the quotient, and returns the remainder.
  RK_INLINE Index peel(Index& number) const {
    const Index whole = number;
    number = quotient(whole);
    return whole - number * value_;
  }

 private:
  Index value_;
  int shift_;
  uint64_t multiplier_;
};

}  // namespace rk::cuda
