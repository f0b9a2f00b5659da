// Arithmetic and conversions that are spelt alike for every element type. Half is computed as float.
#ifndef THC_NUMERICS_INC
#define THC_NUMERICS_INC

#include <limits>
#include <type_traits>

#include "THCDeviceUtils.cuh"
#include "THCHalf.h"

namespace thc {

// How a stored type is computed with.
template <class T>
struct Element {
  typedef T Wide;
  static constexpr T lowest = std::numeric_limits<T>::lowest();
  static constexpr T highest = std::numeric_limits<T>::max();

  static THC_HOST_DEVICE T widen(T value) { return value; }
  template <class From>
  static THC_HOST_DEVICE T from(From value) {
    return static_cast<T>(value);
  }
};

template <>
struct Element<half> {
  typedef float Wide;
  static constexpr float lowest = -65504;
  static constexpr float highest = 65504;

  static THC_HOST_DEVICE float widen(half value) { return __half2float(value); }
  static THC_HOST_DEVICE half from(float value) { return __float2half(value); }
};

THC_HOST_DEVICE float power(float base, float exponent) { return powf(base, exponent); }
THC_HOST_DEVICE double power(double base, double exponent) { return pow(base, exponent); }

// Of integers: exact, and truncated if the exponent is negative.
template <class T>
THC_HOST_DEVICE T power(T base, T exponent) {
  const long count = exponent;
  if (count < 0 && base != 1 && long(base) != -1) return 0;
  unsigned long result = 1;
  for (unsigned long square = base, left = count < 0 ? count & 1 : count; left > 0; left /= 2, square *= square) {
    if (left % 2) result *= square;
  }
  return T(result);
}

}  // namespace thc

template <class In, class Out>
struct ScalarConvert {
  static THC_HOST_DEVICE Out to(In value) { return thc::Element<Out>::from(thc::Element<In>::widen(value)); }
};

#define THC_UNARY(name, formula)             \
  static THC_HOST_DEVICE T name(T operand) { \
    const Wide x = Element::widen(operand);  \
    return Element::from(formula);           \
  }
#define THC_LIBM(name) THC_UNARY(name, ::name(x))
#define THC_ARITHMETIC(name, sign) \
  static THC_HOST_DEVICE T name(T x, T y) { return Element::from(Element::widen(x) sign Element::widen(y)); }
#define THC_COMPARISON(name, sign) \
  static THC_HOST_DEVICE bool name(T x, T y) { return Element::widen(x) sign Element::widen(y); }

template <class T>
struct THCNumerics {
  typedef thc::Element<T> Element;
  typedef typename Element::Wide Wide;

  // The finite ends of the type.
  static THC_HOST_DEVICE T min() { return Element::from(Wide(Element::lowest)); }
  static THC_HOST_DEVICE T max() { return Element::from(Wide(Element::highest)); }

  THC_COMPARISON(eq, ==)
  THC_COMPARISON(ne, !=)
  THC_COMPARISON(lt, <)
  THC_COMPARISON(le, <=)
  THC_COMPARISON(gt, >)
  THC_COMPARISON(ge, >=)
  THC_ARITHMETIC(add, +)
  THC_ARITHMETIC(sub, -)
  THC_ARITHMETIC(mul, *)
  THC_ARITHMETIC(div, /)
  THC_UNARY(neg, -x)
  THC_UNARY(abs, x > 0 ? x : 0 - x)
  static THC_HOST_DEVICE T pow(T x, T y) { return Element::from(thc::power(Element::widen(x), Element::widen(y))); }

  // The rest are for floating types.
  THC_UNARY(cinv, 1 / x)
  THC_UNARY(frac, x - ::trunc(x))
  THC_LIBM(ceil)
  THC_LIBM(floor)
  THC_LIBM(round)
  THC_LIBM(trunc)
  THC_LIBM(sqrt)
  THC_LIBM(rsqrt)
  THC_LIBM(exp)
  THC_LIBM(exp10)
  THC_LIBM(log)
  THC_LIBM(log1p)
  THC_LIBM(lgamma)
  THC_LIBM(sin)
  THC_LIBM(cos)
  THC_LIBM(tan)
  THC_LIBM(asin)
  THC_LIBM(acos)
  THC_LIBM(atan)
  THC_LIBM(sinh)
  THC_LIBM(cosh)
  THC_LIBM(tanh)
  THC_LIBM(asinh)
  THC_LIBM(acosh)
};

#undef THC_UNARY
#undef THC_LIBM
#undef THC_ARITHMETIC
#undef THC_COMPARISON

template <class T>
struct ScalarNegate {
  static THC_HOST_DEVICE T to(T value) { return THCNumerics<T>::neg(value); }
};

template <class T>
struct ScalarInv {
  static THC_HOST_DEVICE T to(T value) { return THCNumerics<T>::cinv(value); }
};

#ifdef __CUDA_NO_HALF_OPERATORS__
THC_HOST_DEVICE bool operator==(half x, half y) { return THCNumerics<half>::eq(x, y); }
THC_HOST_DEVICE bool operator!=(half x, half y) { return THCNumerics<half>::ne(x, y); }
#endif

#endif
