#include <climits>
#include <cmath>

#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

using enum ElementType;

struct Function {
  const char* name;
  void (*inFloat)(THFloatTensor*, THFloatTensor*);
  void (*inDouble)(THDoubleTensor*, THDoubleTensor*);
  long double (*exact)(long double);
  double low, high;
  double ulps;  // the bound that the manual states
};

#define FUNCTION(name, exact, low, high, ulps)                                                               \
  Function {                                                                                                 \
    #name, THFloatTensor_##name, THDoubleTensor_##name, [](long double x) { return exact; }, low, high, ulps \
  }

const Function functions[] = {
    FUNCTION(exp, expl(x), -750, 750, 1.5),
    FUNCTION(log, logl(x), 0, 4, 1.5),
    FUNCTION(log1p, log1pl(x), -1, 3, 1.5),
    FUNCTION(tanh, tanhl(x), -12, 12, 3),
    FUNCTION(sigmoid, 1 / (1 + expl(-x)), -80, 80, 3),
    FUNCTION(sqrt, sqrtl(x), 0, 100, 0.5),
    FUNCTION(rsqrt, 1 / sqrtl(x), 0, 100, 1.5),
    FUNCTION(cinv, 1 / x, -100, 100, 0.5),
    FUNCTION(sin, sinl(x), -100, 100, 1),
    FUNCTION(cos, cosl(x), -100, 100, 1),
    FUNCTION(tan, tanl(x), -100, 100, 1),
    FUNCTION(asin, asinl(x), -1, 1, 1),
    FUNCTION(acos, acosl(x), -1, 1, 1),
    FUNCTION(atan, atanl(x), -100, 100, 1),
    FUNCTION(sinh, sinhl(x), -80, 80, 1),
    FUNCTION(cosh, coshl(x), -80, 80, 1),
    FUNCTION(lgamma, lgammal(x), 0, 50, 1),
    FUNCTION(floor, floorl(x), -9, 9, 0),
    FUNCTION(ceil, ceill(x), -9, 9, 0),
    FUNCTION(round, roundl(x), -9, 9, 0),
    FUNCTION(trunc, truncl(x), -9, 9, 0),
    FUNCTION(frac, x - truncl(x), -9, 9, 0),
    FUNCTION(abs, fabsl(x), -9, 9, 0),
    FUNCTION(neg, -x, -9, 9, 0),
};

template <class T>
double ulpsApart(double got, long double exact) {
  const T rounded = T(exact);
  if (!std::isfinite(rounded) || !std::isfinite(got)) return errorOf({got}, {rounded});
  return double(fabsl(got - exact) / (std::nextafter(std::abs(rounded), T(INFINITY)) - std::abs(rounded)));
}

TEST_CASE("math functions keep within their stated error, special values included") {
  Random random(1);
  for (const Function& function : functions) {
    for (const ElementType type : {Float, Double}) {
      Values points = random.uniform(3000, function.low, function.high);
      for (size_t i = 0; i < 2000; ++i) points[i] *= std::pow(0.1, i < 1000 ? double(i % 3) : double(i % 45));
      for (const double special :
           {0.0, -0.0, 0.5, 1.0, 2.5, 0.49999997, 1e-42, 1e-310, 1e30, double(INFINITY), double(NAN)}) {
        points.insert(points.end(), {special, function.low < 0 ? -special : special});
      }
      const Array x(type, {Index(points.size())}, points);
      const Array y(type);
      type == Float ? function.inFloat(y, x) : function.inDouble(y, x);
      points = x.values();
      double worst = 0;
      double worstAt = 0;
      for (size_t i = 0; const double got : y.values()) {
        const long double exact = function.exact(points[i]);
        const double error = type == Float ? ulpsApart<float>(got, exact) : ulpsApart<double>(got, exact);
        if (error > worst) worst = error, worstAt = points[i];
        ++i;
      }
      CAPTURE(function.name, type, worstAt);
      CHECK(worst <= function.ulps);
    }
  }
}

TEST_CASE("fmod is exact, whatever the quotient") {
  Random random(2);
  Values a = random.uniform(4000, -1, 1);
  Values b = random.uniform(4000, -1, 1);
  // Neighbours have like quotients, so that whole vectors take each path.
  for (size_t i = 0; i < a.size(); ++i) {
    b[i] = std::ldexp(b[i], int(i % 5) * -34);
    a[i] = i % 7 ? std::ldexp(a[i] * b[i], int(i / 40)) : 3 * b[i];
  }
  a.insert(a.end(), {1, INFINITY, 0, NAN, 1});
  b.insert(b.end(), {0, 1, 0, 1, INFINITY});
  for (const ElementType type : {Float, Double}) {
    const Array x(type, {Index(a.size())}, a);
    const Array y(type, {Index(b.size())}, b);
    const Array rest(type);
    type == Float ? THFloatTensor_cfmod(rest, x, y) : THDoubleTensor_cfmod(rest, x, y);
    const Values dividends = x.values();
    const Values divisors = y.values();
    Index wrong = 0;
    for (size_t i = 0; const double got : rest.values()) {
      const double want = std::fmod(dividends[i], divisors[i]);
      wrong += std::isnan(want) ? !std::isnan(got) : got != want || std::signbit(got) != std::signbit(want);
      ++i;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("half rounds to nearest even, in vectors and in tails") {
  const Values edges{0, 0x1p-25, 0x1.8p-24, 0x1p-14, 1 + 0x1p-11, 1 + 0x3p-11, 65519, 65520, -1e9, NAN};
  const Values want{0, 0, 0x1p-23, 0x1p-14, 1, 1 + 0x1p-9, 65504, INFINITY, -INFINITY, NAN};
  const Array narrow(Half, {7, 10});
  const Array wide(Float, {7, 10});
  copy(wide, Array(Float, {10}, edges).view().expand({7, 10}));
  copy(narrow, wide);
  copy(wide, narrow);
  for (const Index row : {0, 6}) CHECK(errorOf(valuesOf(wide.view().select(0, row)), want) == 0);
}

TEST_CASE("integer arithmetic truncates and wraps") {
  const Array a(Int, {5}, {7, -7, 7, INT_MIN, 60000});
  const Array b(Int, {5}, {2, 2, -2, -1, 70000});
  const Array r(Int);
  const auto after = [&](auto function) { return function(r, a, b), r.values(); };
  CHECK(after(THIntTensor_cdiv) == Values{3, -3, -3, INT_MIN, 0});
  CHECK(after(THIntTensor_cfmod) == Values{1, -1, 1, 0, 60000});
  CHECK(after(THIntTensor_cremainder) == Values{1, 1, -1, 0, 60000});
  CHECK(after(THIntTensor_cmul) == Values{14, -14, -14, INT_MIN, -94967296});
  CHECK(after(THIntTensor_clshift) == Values{28, -28, 0, 0, 0});
  CHECK(after(THIntTensor_cbitxor) == Values{5, -5, -7, INT_MAX, 60000 ^ 70000});

  const Array bytes(Byte, {2}, {255, 200});
  THByteTensor_div(bytes, bytes, 255);
  CHECK(bytes.values() == Values{1, 0});
  const Array longs(Long, {3}, {3, -1, 2});
  THLongTensor_cpow(longs, longs, Array(Long, {3}, {30, -3, -1}));
  CHECK(longs.values() == Values{205891132094649, -1, 0});
}

TEST_CASE("bad operands are refused before anything changes") {
  const Array r(Int, {1}, {5});
  const Array a(Int, {2}, {4, 0});
  CHECK(errorFrom([&] { THIntTensor_cdiv(r, a, a); }) == "integer division by zero");
  CHECK(errorFrom([&] { THIntTensor_remainder(r, a, 0); }) == "integer division by zero");
  CHECK(errorFrom([&] { THIntTensor_cadd(r, a, 1, nullptr); }) == "must not be null");
  CHECK_THAT(errorFrom([&] { THIntTensor_cmul(r, a, r); }), Catch::Matchers::StartsWith("inconsistent tensor size"));
  CHECK(r.values() == Values{5});
}

TEST_CASE("comparisons and extremes treat NaN alike in either order") {
  const Array a(Float, {3}, {NAN, 1, 2});
  const Array b(Float, {3}, {1, NAN, 1});
  const Array r(Float);
  THFloatTensor_cmax(r, a, b);
  CHECK(errorOf(r.values(), {NAN, NAN, 2}) == 0);
  THFloatTensor_cmin(r, a, b);
  CHECK(errorOf(r.values(), {NAN, NAN, 1}) == 0);
  const Array mask(Byte);
  THFloatTensor_geTensor(mask, a, b);
  CHECK(mask.values() == Values{0, 0, 1});
  THFloatTensor_neValue(mask, a, 1);
  CHECK(mask.values() == Values{1, 0, 1});
}

}  // namespace
}  // namespace rk::test
