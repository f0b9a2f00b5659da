// The vocabulary of element functors, for one value at a time. The CPU's vector type has the same
// functions (TH/cpu/simd), so a functor with `template <class V> V operator()(V x)` serves both.
//
// Besides these, functors may use + - * / and comparisons; & | ^ ~ on integers; and & | ! on the result
// of a comparison. They branch only with select(), and write constants as T(0.5).
#pragma once

#include <cmath>
#include <limits>

#include "generic/core/element.hpp"

namespace rk::ops {

using std::abs, std::ceil, std::copysign, std::floor, std::fmod, std::round, std::sqrt, std::trunc;
using std::acos, std::asin, std::atan, std::atan2, std::cos, std::cosh, std::sin, std::sinh, std::tan, std::tanh;
using std::exp, std::expm1, std::lgamma, std::log, std::log1p, std::pow;

template <class T>
concept Number = std::is_arithmetic_v<T>;

template <Number A, Number B>
RK_INLINE auto select(bool condition, A ifTrue, B ifFalse) {
  return condition ? ifTrue : ifFalse;
}

// a * b + c, with one rounding where the hardware has that.
template <Number T>
RK_INLINE T mulAdd(T a, T b, T c) {
#ifdef __CUDA_ARCH__
  if constexpr (isFloating<T>) return fma(a, b, c);
#endif
  return a * b + c;
}

// Applies a function of scalars, for the few operations that have no vector form.
template <class F, Number... T>
RK_INLINE auto perLane(F function, T... values) {
  return function(values...);
}

template <class V>
RK_INLINE V sigmoid(V x) {
  return V(1) / (V(1) + exp(-x));
}

// Both give NaN if either argument is NaN.
template <class V>
RK_INLINE V maximum(V a, V b) {
  return select((a > b) | (a != a), a, b);
}
template <class V>
RK_INLINE V minimum(V a, V b) {
  return select((a < b) | (a != a), a, b);
}

template <class T>
inline constexpr T highest = isFloating<T> ? std::numeric_limits<T>::infinity() : std::numeric_limits<T>::max();
template <class T>
inline constexpr T lowest = isFloating<T> ? -std::numeric_limits<T>::infinity() : std::numeric_limits<T>::min();

}  // namespace rk::ops

// Declares `Name<T>`, a map functor without parameters, from its cost and an expression of its arguments.
// The cost is its time relative to an addition, and only decides when threads are worth starting.
#define RK_OP(Name, opCost, arguments, ...)  \
  template <class T>                         \
  struct Name {                              \
    static constexpr int cost = opCost;      \
    template <class V>                       \
    RK_INLINE V operator() arguments const { \
      return __VA_ARGS__;                    \
    }                                        \
  }
