#include <numeric>

#include "test/tensor/support.hpp"

namespace rk::test {
namespace {

double sum(const Values& values) { return std::accumulate(values.begin(), values.end(), 0.0); }
double product(const Values& values) { return std::accumulate(values.begin(), values.end(), 1.0, std::multiplies{}); }

size_t firstExtreme(const Values& values, double sign) {
  size_t best = 0;
  for (size_t i = 0; i < values.size() && !std::isnan(values[best]); ++i) {
    if (std::isnan(values[i]) || sign * values[i] > sign * values[best]) best = i;
  }
  return best;
}

// Ones, with a few small factors among them, so that every product is exact.
Array factors(const Trial& t) {
  Values values(elementCount(t.shape), 1);
  for (const double factor : {2, -1, 3, -2}) values[t.random.between(0, Index(values.size()) - 1)] = factor;
  return t.random.scattered(Array(t.type, t.shape, values));
}

void checkSums(const Trial& t) {
  const Array x = wholeNumbers(t.random, t.type, t.shape, -100, 100);
  const Array y = wholeNumbers(t.random, t.type, {x.count()}, -9, 9);
  const Values values = x.values();
  REQUIRE(API(t.type, sumall)(x) == sum(values));
  REQUIRE(API(t.type, dot)(x, y) == std::inner_product(values.begin(), values.end(), y.values().begin(), 0.0));
  Model want = alongLines(x, t.dimension, [](const Values& line) { return Values{sum(line)}; });
  const bool keep = t.random.between(0, 1) == 1;
  if (!keep && x.rank() > 1) want.shape.erase(t.dimension);
  const Array result = anyResult(t.random, t.type, want.shape);
  API(t.type, sum)(result, x, t.dimension, keep);
  requireMatch(result, want);
  API(t.type, sum)(x, x, t.dimension, keep);
  requireMatch(x, want);
}

void checkExtremes(const Trial& t) {
  const Array x = wholeNumbers(t.random, t.type, t.shape, -40, 40);
  sprinkleSpecials(t.random, x);
  const Values all = x.values();
  for (const double sign : {1, -1}) {
    const double extreme = (sign > 0 ? API(t.type, maxall) : API(t.type, minall))(x);
    REQUIRE(errorOf({extreme}, {all[firstExtreme(all, sign)]}) == 0);
    const Model want = alongLines(x, t.dimension, [&](const Values& v) { return Values{v[firstExtreme(v, sign)]}; });
    const Array values = anyResult(t.random, t.type, want.shape);
    const Array places = anyResult(t.random, longType, want.shape);
    (sign > 0 ? API(t.type, max) : API(t.type, min))(values, places, x, t.dimension, true);
    requireMatch(values, want);
    requireMatch(places, alongLines(x, t.dimension, [&](const Values& v) { return Values(1, firstExtreme(v, sign)); }));
  }
}

template <class Combine>
void checkScan(const Trial& t, Function function, const Array& x, Combine combine) {
  const Model want = alongLines(x, t.dimension, [&](Values line) {
    std::partial_sum(line.begin(), line.end(), line.begin(), combine);
    return line;
  });
  const Array result = anyResult(t.random, t.type, t.shape);
  function(result, x, t.dimension);
  requireMatch(result, want);
  function(x, x, t.dimension);
  requireMatch(x, want);
}

void checkScans(const Trial& t) {
  checkScan(t, API(t.type, cumsum), t.random.anyLayout(t.type, t.shape, -50, 50), std::plus{});
  checkScan(t, API(t.type, cumprod), factors(t), std::multiplies{});
}

}  // namespace

TEST_CASE("sums and dot products match a plain loop") {
  forTrials(everyType, 20, checkSums);
  forLargeTrials(floatType, checkSums);
  forLargeTrials(byteType, checkSums);
}

TEST_CASE("products match a plain loop") {
  forTrials(everyType, 10, [](const Trial& t) {
    const Array x = factors(t);
    const Array result(t.type);
    REQUIRE(API(t.type, prodall)(x) == product(x.values()));
    API(t.type, prod)(result, x, t.dimension, true);
    requireMatch(result, alongLines(x, t.dimension, [](const Values& line) { return Values{product(line)}; }));
  });
}

TEST_CASE("extremes take the first tie or the first NaN") {
  forTrials(everyType, 20, checkExtremes);
  forLargeTrials(floatType, checkExtremes);
}

TEST_CASE("a line of the lowest value has its maximum at the start") {
  const Array values(doubleType), places(longType);
  for (const int dimension : {0, 1}) {
    THDoubleTensor_max(values, places, Array(doubleType, {40, 40}, Values(1600, -inf)), dimension, 0);
    requireMatch(values, {{40}, Values(40, -inf)});
    requireMatch(places, {{40}, Values(40, 0)});
  }
}

TEST_CASE("running totals are those of a sequential loop") {
  forTrials(everyType, 12, checkScans);
  forLargeTrials(floatType, checkScans);
}

TEST_CASE("long integers keep every bit") {
  const Array x(longType, {3}), values(longType), places(longType);
  constexpr long big = (1L << 62) + 1;
  for (const int i : {0, 1, 2}) THLongTensor_set1d(x, i, i == 2 ? -big : big + i);
  CHECK(THLongTensor_sumall(x) == big + 1);
  THLongTensor_max(values, places, x, 0, 1);
  CHECK(THLongTensor_get1d(values, 0) == big + 1);
  CHECK(places.values() == Values{1});
}

TEST_CASE("trace and match") {
  forTrials(everyType, 6, [](const Trial& t) {
    const Array matrix = wholeNumbers(t.random, t.type, t.random.shape(2, 9), 0, 99);
    Model entries = modelOf(matrix);
    double trace = 0;
    for (Index i = 0; i < smaller(matrix.size(0), matrix.size(1)); ++i) trace += entries.at({i, i});
    REQUIRE(API(t.type, trace)(matrix) == trace);

    const Array a = wholeNumbers(t.random, t.type, t.shape, 0, 5);
    const Index length = a.count() / a.size(0);
    const Array b = wholeNumbers(t.random, t.type, {9, length}, 0, 5);
    const Values first = a.values(), second = b.values();
    Model want{{a.size(0), 9}, Values(a.size(0) * 9)};
    for (Index i = 0; i < a.count(); ++i) {
      for (Index j = 0; j < 9; ++j)
        want.at({i / length, j}) += 2 * std::pow(first[i] - second[j * length + i % length], 2);
    }
    API(t.type, match)(a, a, b, 2);
    requireMatch(a, want);
  });
}

TEST_CASE("a column given as the result keeps its neighbours") {
  const Array x(doubleType, {3, 2}, {1, 7, 9, 2, 3, 5}), matrix(doubleType, {3, 2}), column(doubleType);
  THDoubleTensor_select(column, matrix, 1, 1);
  THDoubleTensor_max(column, Array(longType), x, 1, 1);
  CHECK(matrix.values() == Values{0, 7, 0, 9, 0, 5});
}

TEST_CASE("reductions of empty tensors and bad arguments") {
  const Array empty(floatType), x(floatType, {2, 3}), result(floatType, {1}, {7});
  CHECK(THFloatTensor_sumall(empty) == 0);
  CHECK(THFloatTensor_prodall(empty) == 1);
  CHECK(THFloatTensor_dot(empty, empty) == 0);
  requireError("must have one dimension", [&] { THFloatTensor_maxall(empty); });
  requireError("out of range", [&] { THFloatTensor_sum(result, empty, 0, 1); });
  requireError("out of range", [&] { THFloatTensor_cumsum(result, x, 2); });
  requireError("out of range", [&] { THFloatTensor_min(result, Array(longType), x, -1, 1); });
  requireError("inconsistent tensor size", [&] { THFloatTensor_dot(x, result); });
  requireError("expected a matrix", [&] { THFloatTensor_trace(result); });
  requireError("same inner vector dim", [&] { THFloatTensor_match(result, x, Array(floatType, {2, 2}), 1); });
  CHECK(result.values() == Values{7});
}

}  // namespace rk::test
