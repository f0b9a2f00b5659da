// Map functors for Lp pooling.
#pragma once

#include "generic/ops/math.hpp"

namespace rk::ops {

template <class T>
struct Raise {
  static constexpr int cost = 8;
  T exponent;

  template <class V>
  RK_INLINE V operator()(V x) const {
    if (exponent == 1) return x;
    if (exponent == 2) return x * x;
    if (exponent == T(0.5)) return sqrt(x);
    return pow(x, V(exponent));
  }
};

// A window whose norm is zero passes no gradient.
template <class T>
struct OverPower {
  static constexpr int cost = 8;
  Raise<T> raise;

  template <class V>
  RK_INLINE V operator()(V gradient, V norm) const {
    return select(norm == T(0), V(0), V(gradient / raise(norm)));
  }
};

template <class T>
struct TimesPower {
  static constexpr int cost = 8;
  Raise<T> raise;

  template <class V>
  RK_INLINE V operator()(V share, V x) const {
    return select(share == T(0), V(0), V(share * raise(x)));
  }
};

}  // namespace rk::ops
