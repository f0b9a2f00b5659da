// Map functors for arithmetic, comparisons and bits. A scalar argument is just another operand.
#pragma once

#include "generic/ops/math.hpp"

namespace rk::ops {

RK_OP(Add, 1, (V a, V b), a + b);
RK_OP(Multiply, 1, (V a, V b), a* b);
RK_OP(AddScaled, 1, (V a, V scale, V b), mulAdd(scale, b, a));
RK_OP(AddProduct, 1, (V a, V scale, V b, V c), mulAdd(V(scale* b), c, a));
RK_OP(Negate, 1, (V x), -x);
RK_OP(Absolute, 1, (V x), abs(x));
RK_OP(Sign, 1, (V x), select(x > T(0), V(1), select(x < T(0), V(T(-1)), V(0))));
RK_OP(Maximum, 1, (V a, V b), maximum(a, b));
RK_OP(Minimum, 1, (V a, V b), minimum(a, b));
RK_OP(Clamp, 1, (V x, V low, V high), select(x < low, low, select(x > high, high, x)));
// The mask may be of any type, and holds zeros and ones.
RK_OP(Where, 1, (V mask, V ifSet, V ifClear), select(mask != T(0), ifSet, ifClear));

RK_OP(Greater, 1, (V a, V b), select(a > b, V(1), V(0)));
RK_OP(GreaterOrEqual, 1, (V a, V b), select(a >= b, V(1), V(0)));
RK_OP(Less, 1, (V a, V b), select(a < b, V(1), V(0)));
RK_OP(LessOrEqual, 1, (V a, V b), select(a <= b, V(1), V(0)));
RK_OP(Equal, 1, (V a, V b), select(a == b, V(1), V(0)));
RK_OP(NotEqual, 1, (V a, V b), select(a != b, V(1), V(0)));

RK_OP(BitAnd, 1, (V a, V b), a& b);
RK_OP(BitOr, 1, (V a, V b), a | b);
RK_OP(BitXor, 1, (V a, V b), a ^ b);

// Front ends refuse a zero integer divisor. It still reaches the unused lanes of a vector, and like
// the minimum over -1 it would trap.
template <class T, class V>
RK_INLINE V quotient(V a, V b) {
  if constexpr (isFloating<T>) {
    return a / b;
  } else if constexpr (sizeof(T) <= sizeof(int)) {  // exact in double, which has a vector division
    const auto negates = (b == T(-1)) & (b < T(0));
    return perLane([](T x, T y) { return T(int(double(x) / double(y))); }, V(select(negates, V(-a), a)),
                   V(select(negates | (b == T(0)), V(1), b)));
  } else {
    return perLane([](T x, T y) { return y == 0 || y == -1 ? -x : x / y; }, a, b);
  }
}

// What is left by a division that truncates, so with the sign of a.
template <class T, class V>
RK_INLINE V leftover(V a, V b) {
  if constexpr (isFloating<T>) {
    return fmod(a, b);
  } else {
    return a - quotient<T>(a, b) * b;
  }
}

RK_OP(Divide, isFloating<T> ? 2 : 8, (V a, V b), quotient<T>(a, b));
RK_OP(AddQuotient, isFloating<T> ? 2 : 8, (V a, V scale, V b, V c), a + quotient<T>(V(scale * b), c));
RK_OP(Fmod, 32, (V a, V b), leftover<T>(a, b));

// With the sign of the divisor.
template <class T>
struct Remainder {
  static constexpr int cost = 32;
  template <class V>
  RK_INLINE V operator()(V a, V b) const {
    const V rest = leftover<T>(a, b);
    return select(((rest < T(0)) & (b > T(0))) | ((rest > T(0)) & (b < T(0))), V(rest + b), rest);
  }
};

// Shifts by `count` bits, to the left if `direction` is 1 and to the right if it is -1. Integers shift
// as unsigned, and a count outside their width gives zero. Floats are scaled by a power of two.
template <class T, int direction, class V>
RK_INLINE V shifted(V x, V count) {
  if constexpr (isFloating<T>) {
    return direction > 0 ? x * pow(V(2), count) : x / pow(V(2), count);
  } else {
    using Bits = std::make_unsigned_t<T>;
    return perLane([](Bits bits, Bits n) { return T(n >= 8 * sizeof(T) ? 0
                                                    : direction > 0    ? bits << n
                                                                       : bits >> n); },
                   x, count);
  }
}
RK_OP(ShiftLeft, 4, (V x, V count), shifted<T, 1>(x, count));
RK_OP(ShiftRight, 4, (V x, V count), shifted<T, -1>(x, count));

template <class T>
struct Power {
  static constexpr int cost = 32;
  template <class V>
  RK_INLINE V operator()(V base, V exponent) const {
    if constexpr (isFloating<T>) {
      return pow(base, exponent);
    } else {
      return perLane([](T x, T n) { return integerPower(x, n); }, base, exponent);
    }
  }

 private:
  // Exact, and wrapping. A negative exponent gives the truncated reciprocal.
  RK_INLINE static T integerPower(T base, T exponent) {
    if (long(exponent) < 0 && base != 1 && long(base) != -1) return 0;
    T result = 1;
    for (auto bits = std::make_unsigned_t<T>(exponent); bits != 0; bits >>= 1, base *= base) {
      if (bits & 1) result *= base;
    }
    return result;
  }
};

}  // namespace rk::ops
