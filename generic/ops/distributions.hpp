// The distributions, and the formulas that turn uniform draws u in [0, 1) into their values.
// The order of operations is fixed, because seeded programs must print what they always have.
#pragma once

#include "generic/ops/math.hpp"

namespace rk {

struct Distribution {
  enum class Kind { Integer, Bernoulli, Geometric, Uniform, Exponential, Cauchy, Normal, LogNormal };

  Kind kind;
  double a = 0;  // the parameters, in the order that the functions of generic/engines/random.hpp take them
  double b = 0;
  long first = 0;           // Integer: the least value
  unsigned long range = 0;  // Integer: how many values there are
  // Uniform: where values are cut off, so that rounding cannot carry one up to b.
  double ceiling = ops::highest<double>;

  // These make two values from two draws.
  RK_INLINE bool isPaired() const { return kind == Kind::Normal || kind == Kind::LogNormal; }
};

namespace ops {

inline constexpr double pi = 3.14159265358979323846;

template <class V>
RK_INLINE V uniformValue(const Distribution& d, V u) {
  const V value = u * (d.b - d.a) + d.a;
  return select(V(d.ceiling) < value, V(d.ceiling), value);
}

template <class V>
RK_INLINE V exponentialValue(const Distribution& d, V u) {
  return (-1 / d.a) * log(1.0 - u);
}

template <class V>
RK_INLINE V cauchyValue(const Distribution& d, V u) {
  return d.a + d.b * tan(pi * (u - 0.5));
}

// Takes log(p). Saturates at the largest int.
RK_INLINE double geometricValue(double logOfP, double u) {
  const double failures = __builtin_log(1 - u) / logOfP;
  return failures < highest<int> ? int(failures) + 1 : highest<int>;
}

// Box-Muller: a pair of values is this radius times the cosine and the sine of a uniform angle.
template <class V>
RK_INLINE V radiusWithTail(V chanceOfMore) {
  return sqrt(V(-2) * log(chanceOfMore));
}

template <class V>
RK_INLINE V normalRadius(V u) {
  return radiusWithTail(V(V(1) - u));
}

template <class V>
RK_INLINE V normalValue(const Distribution& d, V radius, V cosineOrSine) {
  const V value = radius * cosineOrSine * d.b + d.a;
  return d.kind == Distribution::Kind::LogNormal ? exp(value) : value;
}

}  // namespace ops
}  // namespace rk
