// The transforms of Winograd's method along one axis, F(m, r) with m + r - 1 = 6 points. V is T, or a vector of them.
//
//            output = combine(evaluate<scaled>(weight) * transformInput(input))
//   weight gradient = combine<scaled>(evaluate(output gradient) * transformInput(input))
#pragma once

#include "generic/ops/math.hpp"

namespace rk::ops::winograd {

// The points are 0, a, -a, b, -b and infinity. These two round several times less than the usual 1 and 2.
inline constexpr double a = 0.625;
inline constexpr double b = 1.5;
inline constexpr int points = 6;

// One over the product of a point's distances to the others.
RK_INLINE constexpr double scaleOf(int point) {
  return point == 0   ? 1 / (a * a * b * b)
         : point <= 2 ? 0.5 / (a * a * (a * a - b * b))
                      : 0.5 / (b * b * (b * b - a * a));
}

// The factor of coefficient i at the positive point of a pair.
RK_INLINE constexpr double weightAt(bool scaled, int point, int i) {
  const double x = point == 1 ? a : b;
  const double power = (i % 2 == 1 ? x : 1) * (i == 4 ? x * x * x * x : i >= 2 ? x * x : 1);
  return power * (scaled ? scaleOf(point) : 1);
}

template <class T, class V>
RK_INLINE void transformInput(const V (&d)[points], V (&out)[points]) {
#pragma GCC unroll 2
  for (int k = 0; k < 2; ++k) {
    const double own = k == 0 ? a : b;
    const double other = k == 0 ? b : a;
    const V even = mulAdd(d[2], T(-other * other), d[4]);
    const V odd = mulAdd(d[1], T(-other * other), d[3]);
    out[1 + 2 * k] = mulAdd(odd, T(own), even);
    out[2 + 2 * k] = mulAdd(odd, T(-own), even);
    out[5 * k] = mulAdd(d[k], T(a * a * b * b), mulAdd(d[k + 2], T(-a * a - b * b), d[k + 4]));
  }
}

// The values at the points of the polynomial with these coefficients.
template <class T, bool scaled, class V, int n>
RK_INLINE void evaluate(const V (&in)[n], V (&out)[points]) {
  out[0] = in[0] * T(scaled ? scaleOf(0) : 1);
#pragma GCC unroll 2
  for (int point = 1; point < 5; point += 2) {
    V part[] = {in[0] * T(weightAt(scaled, point, 0)), in[1] * T(weightAt(scaled, point, 1))};
#pragma GCC unroll 3
    for (int i = 2; i < n; ++i) part[i % 2] = mulAdd(in[i], T(weightAt(scaled, point, i)), part[i % 2]);
    out[point] = part[0] + part[1];
    out[point + 1] = part[0] - part[1];
  }
  out[5] = in[n - 1];
}

// The transpose of evaluate().
template <class T, bool scaled, class V, int n>
RK_INLINE void combine(const V (&in)[points], V (&out)[n]) {
  const V atA[] = {in[1] + in[2], in[1] - in[2]};
  const V atB[] = {in[3] + in[4], in[3] - in[4]};
#pragma GCC unroll 5
  for (int i = 0; i < n; ++i) {
    out[i] = mulAdd(atA[i % 2], T(weightAt(scaled, 1, i)), V(atB[i % 2] * T(weightAt(scaled, 3, i))));
  }
  out[0] = out[0] + in[0] * T(scaled ? scaleOf(0) : 1);
  out[n - 1] = out[n - 1] + in[5];
}

}  // namespace rk::ops::winograd
