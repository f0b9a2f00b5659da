// A scale factor that is exact for every element type.
#pragma once

#include "generic/core/element.hpp"

namespace rk {

struct Factor {
  double real;
  long integer;

  template <class T>
    requires std::is_arithmetic_v<T>
  RK_INLINE constexpr Factor(T value) : real(double(value)), integer(isFloating<T> ? 0 : long(value)) {}

  template <class T>
  RK_INLINE T as() const {
    return isFloating<T> ? T(real) : T(integer);
  }
};

}  // namespace rk
