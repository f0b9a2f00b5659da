// As Divisor, for numbers that fit an int. It takes a quarter of the instructions.
#pragma once

#include <bit>
#include <cstdint>

#include "generic/core/config.hpp"

namespace rk::cuda {

class SmallDivisor {
 public:
  SmallDivisor() = default;
  explicit SmallDivisor(Index value)
      : value_(int(value)),
        shift_(int(std::bit_width(uint32_t(value - 1)))),
        multiplier_(uint32_t((((uint64_t{1} << shift_) - value) << 32) / value) + 1) {}

  RK_INLINE int value() const { return value_; }

  RK_INLINE int peel(int& number) const {
    const auto whole = uint32_t(number);
    number = int((uint32_t(uint64_t{whole} * multiplier_ >> 32) + whole) >> shift_);
    return int(whole) - number * value_;
  }

 private:
  int value_;
  int shift_;
  uint32_t multiplier_;
};

}  // namespace rk::cuda
