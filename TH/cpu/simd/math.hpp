// The vector forms of the functions in generic/ops/math.hpp. The exponential family is inlined, since
// networks spend their time there; SLEEF has the rest. docs/architecture.md gives the error bounds.
#pragma once

#include <sleef.h>

#include <limits>

#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu::RK_ISA {

template <class T>
struct FloatFormat {
  using Bits = std::make_unsigned_t<SignedOfSize<sizeof(T)>>;
  static constexpr bool single = sizeof(T) == 4;
  static constexpr int mantissaBits = std::numeric_limits<T>::digits - 1;
  static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  static constexpr Bits signBit = Bits{1} << (8 * sizeof(T) - 1);
  static constexpr T infinity = std::numeric_limits<T>::infinity();
  // Adding this rounds to a whole number, and leaves that number in the low bits.
  static constexpr T rounder = T(Bits{3} << (mantissaBits - 1));
  // The first part has so few digits that its product with any exponent is exact.
  static constexpr T ln2High = single ? 0x1.63p-1 : 0x1.62e42feep-1;
  static constexpr T ln2Low = single ? -0x1.bd0105c610ca8p-13 : 0x1.a39ef35793c76p-33;
};

template <class T>
RK_INLINE Vec<T> abs(Vec<T> x) {
  if constexpr (isFloating<T>) {
    using F = FloatFormat<T>;
    return bitCast<T>(bitCast<typename F::Bits>(x) & ~F::signBit);
  } else {
    return select(x < T(0), -x, x);
  }
}

template <class T>
RK_INLINE Vec<T> copysign(Vec<T> magnitude, Vec<T> sign) {
  using F = FloatFormat<T>;
  return bitCast<T>(bitCast<typename F::Bits>(abs(magnitude)) | (bitCast<typename F::Bits>(sign) & F::signBit));
}

#if RK_HIGHWAY
#define RK_EXACT_FUNCTION(name, highwayName)                  \
  template <class T>                                          \
  RK_INLINE Vec<T> name(Vec<T> x) {                           \
    return Vec<T>::fromHighway(hn::highwayName(x.highway())); \
  }
#else
#define RK_EXACT_FUNCTION(name, highwayName)                       \
  template <class T>                                               \
  RK_INLINE Vec<T> name(Vec<T> x) {                                \
    return perLane([](T v) { return T(__builtin_##name(v)); }, x); \
  }
#endif
RK_EXACT_FUNCTION(sqrt, Sqrt)
RK_EXACT_FUNCTION(floor, Floor)
RK_EXACT_FUNCTION(ceil, Ceil)
RK_EXACT_FUNCTION(trunc, Trunc)
#undef RK_EXACT_FUNCTION

// Halves go away from zero.
template <class T>
RK_INLINE Vec<T> round(Vec<T> x) {
  constexpr T justUnderHalf = T(0.5) - std::numeric_limits<T>::epsilon() / 4;
  return trunc(x + copysign(Vec<T>(justUnderHalf), x));
}

// The sum of coefficient(i) * x^i for i below `terms`; `coefficient` is a lambda without captures.
template <int terms, class Coefficient, class T>
RK_INLINE Vec<T> polynomial(Coefficient, Vec<T> x) {
  constexpr T last = Coefficient{}(terms - 1);
  Vec<T> sum = last;
  unrolled<terms - 1>([&](auto i) __attribute__((always_inline)) {
    constexpr T next = Coefficient{}(terms - 2 - decltype(i)::value);
    sum = mulAdd(sum, x, next);
  });
  return sum;
}

// exp(x) = 2^exponent * (1 + fraction), for x within twice the range of the type.
template <class T>
struct Exponential {
  using F = FloatFormat<T>;
  Vec<T> exponent;
  Vec<T> fraction;

  RK_INLINE explicit Exponential(Vec<T> x) {
    exponent = mulAdd(x, T(1.4426950408889634), F::rounder) - F::rounder;
    const Vec<T> r = mulAdd(exponent, -F::ln2Low, mulAdd(exponent, -F::ln2High, x));
    const auto taylor = [](int i) {
      double coefficient = 1;
      for (int k = 2; k <= i + 2; ++k) coefficient /= k;
      return coefficient;
    };
    fraction = mulAdd(r * r, polynomial<F::single ? 6 : 12>(taylor, r), r);
  }

  // For whole n within the normal range.
  RK_INLINE static Vec<T> powerOfTwo(Vec<T> n) {
    return bitCast<T>(bitCast<typename F::Bits>(n + (F::rounder + F::bias)) << F::mantissaBits);
  }
};

// Keeps NaN.
template <class T>
RK_INLINE Vec<T> limited(Vec<T> x, T low, T high) {
#if RK_HIGHWAY && HWY_ARCH_X86  // whose minimum and maximum give their second operand for NaN
  return Vec<T>::fromHighway(hn::Min(Vec<T>(high).highway(), hn::Max(Vec<T>(low).highway(), x.highway())));
#else
  return select(x < low, low, select(x > high, high, x));
#endif
}

template <class T>
RK_INLINE Vec<T> exp(Vec<T> x) {
  using F = FloatFormat<T>;
  constexpr T limit = F::single ? 105 : 750;
  const Exponential<T> e(limited(x, -limit, limit));
#ifdef RK_ISA_IS_Avx512
  if constexpr (F::single) {
    return Vec<T>::of(_mm512_maskz_scalef_ps(-1, (e.fraction + T(1)).raw, e.exponent.raw));
  } else {
    return Vec<T>::of(_mm512_maskz_scalef_pd(-1, (e.fraction + T(1)).raw, e.exponent.raw));
  }
#else
  // Scaling in two halves reaches the subnormals and infinity.
  const Vec<T> half = mulAdd(e.exponent, T(0.5), F::rounder) - F::rounder;
  const Vec<T> first = e.powerOfTwo(half);
  return mulAdd(e.fraction, first, first) * e.powerOfTwo(e.exponent - half);
#endif
}

template <class T>
RK_INLINE Vec<T> expm1(Vec<T> x) {
  const Exponential<T> e(limited<T>(x, -40, FloatFormat<T>::single ? 89 : 710));
  const Vec<T> halfScale = e.powerOfTwo(e.exponent - T(1));  // the whole scale may overflow where the result does not
  return select(e.exponent == T(0), copysign(e.fraction, x), mulAdd(e.fraction, halfScale, halfScale - T(0.5)) * T(2));
}

template <class T>
RK_INLINE Vec<T> tanh(Vec<T> x) {
  constexpr T saturated = 40;
  const Exponential<T> e(limited<T>(abs(x + x), 0, saturated));
  const Vec<T> scale = e.powerOfTwo(e.exponent);
  const Vec<T> grown = mulAdd(e.fraction, scale, scale - T(1));
  return copysign(grown / (grown + T(2)), x);
}

// log(x) + correction, where the correction is too small to survive being added afterwards.
template <class T>
RK_INLINE Vec<T> logPlus(Vec<T> x, Vec<T> correction) {
  using F = FloatFormat<T>;
  using Bits = typename F::Bits;
  constexpr Bits one = __builtin_bit_cast(Bits, T(1));
  constexpr Bits rootHalf = __builtin_bit_cast(Bits, T(0.7071067811865476));
  constexpr Bits mantissaMask = (Bits{1} << F::mantissaBits) - 1;
  constexpr T smallestNormal = std::numeric_limits<T>::min();
  constexpr T notANumber = std::numeric_limits<T>::quiet_NaN();

  // x = 2^k * (1 + f), with 1 + f between the square roots of one half and two.
  const auto subnormal = x < smallestNormal;
  const Vec<Bits> bits = bitCast<Bits>(select(subnormal, x * T(0x1p60), x)) + (one - rootHalf);
  const Vec<T> biased = bitCast<T>((bits >> F::mantissaBits) | __builtin_bit_cast(Bits, F::rounder));
  const Vec<T> k = biased - select(subnormal, F::rounder + (F::bias + 60), F::rounder + F::bias);
  const Vec<T> f = bitCast<T>((bits & mantissaMask) + rootHalf) - T(1);

  // log(1 + f) = 2 atanh(s)
  const Vec<T> s = f / (f + T(2));
  const Vec<T> z = s * s;
  const Vec<T> halfSquare = T(0.5) * f * f;
  const Vec<T> series =
      mulAdd(z, polynomial<F::single ? 4 : 10>([](int i) { return 2.0 / (2 * i + 3); }, z), halfSquare);
  const Vec<T> small = mulAdd(s, series, mulAdd(k, F::ln2Low, correction));
  const Vec<T> result = mulAdd(k, F::ln2High, f - (halfSquare - small));
  const Vec<T> nonPositive = select(x == T(0), -F::infinity, notANumber);
  return select(x > T(0), select(x == F::infinity, x, result), nonPositive);
}

template <class T>
RK_INLINE Vec<T> log(Vec<T> x) {
  return logPlus<T>(x, T(0));
}

template <class T>
RK_INLINE Vec<T> log1p(Vec<T> x) {
  const Vec<T> sum = x + T(1);
  return select(sum == T(1), x, logPlus(sum, (x - (sum - T(1))) / sum));
}

// SLEEF's NaN has every bit set, which LuaJIT's FFI reads as nil.
template <class T>
RK_INLINE Vec<T> withUsualNan(Vec<T> x) {
  return select(x != x, Vec<T>(std::numeric_limits<T>::quiet_NaN()), x);
}

#if RK_VECTOR_BYTES == 64
#define RK_SLEEF(name, bound, ...) RK_SLEEF_PAIR(Sleef_##name##f16##bound, Sleef_##name##d8##bound, __VA_ARGS__)
#elif RK_VECTOR_BYTES == 32
#define RK_SLEEF(name, bound, ...) RK_SLEEF_PAIR(Sleef_##name##f8##bound, Sleef_##name##d4##bound, __VA_ARGS__)
#else
#define RK_SLEEF(name, bound, ...) RK_SLEEF_PAIR(Sleef_##name##f4##bound, Sleef_##name##d2##bound, __VA_ARGS__)
#endif
#define RK_SLEEF_PAIR(forFloat, forDouble, ...)              \
  if constexpr (sizeof(T) == 4) {                            \
    return withUsualNan(Vec<T>::of(forFloat(__VA_ARGS__)));  \
  } else {                                                   \
    return withUsualNan(Vec<T>::of(forDouble(__VA_ARGS__))); \
  }
#define RK_SLEEF_FUNCTION(name)                   \
  template <class T, class... Second>             \
  RK_INLINE Vec<T> name(Vec<T> x, Second... y) {  \
    RK_SLEEF(name, _u10, x.raw, Vec<T>(y).raw...) \
  }
RK_SLEEF_FUNCTION(sin)
RK_SLEEF_FUNCTION(cos)
RK_SLEEF_FUNCTION(tan)
RK_SLEEF_FUNCTION(asin)
RK_SLEEF_FUNCTION(acos)
RK_SLEEF_FUNCTION(atan)
RK_SLEEF_FUNCTION(atan2)
RK_SLEEF_FUNCTION(sinh)
RK_SLEEF_FUNCTION(cosh)
RK_SLEEF_FUNCTION(pow)
RK_SLEEF_FUNCTION(lgamma)

template <class T>
RK_INLINE Vec<T> fmod(Vec<T> x, Vec<T> y) {
  // SLEEF's is exact, but only while the quotient stays well within range.
  if (any(!(abs(x) < abs(y) * T(0x1p30)))) return perLane([](T a, T b) { return T(__builtin_fmod(a, b)); }, x, y);
  RK_SLEEF(fmod, , x.raw, y.raw)
}
#undef RK_SLEEF_FUNCTION
#undef RK_SLEEF_PAIR
#undef RK_SLEEF

}  // namespace rk::cpu::RK_ISA
