#include "test/tensor/support.hpp"

namespace rk::test {
namespace {

using Statistic = std::function<double(const Values&)>;

// Of a sum of some thousands of doubles, in any order.
constexpr double roundings = 64;

double mean(const Values& values) {
  long double sum = 0;
  for (const double value : values) sum += value;
  return double(sum / values.size());
}

double variance(const Values& values, bool biased) {
  const long double centre = mean(values);
  long double sum = 0;
  for (const double value : values) sum += (value - centre) * (value - centre);
  return double(sum / (values.size() - (biased ? 0 : 1)));
}

double norm(const Values& values, double power) {
  long double sum = 0;
  double extreme = power > 0 ? 0 : inf;
  for (const double value : values) {
    sum += power == 0 ? value != 0 : std::pow(std::abs(value), power);
    extreme = power > 0 ? std::max(extreme, std::abs(value)) : std::min(extreme, std::abs(value));
  }
  return std::isinf(power) ? extreme : double(power == 0 ? sum : std::pow(sum, 1.0L / power));
}

// Sums are kept in double, so narrower types show only their own final rounding.
double roundingsFor(ElementType type) { return type == doubleType ? roundings : 1; }

void requireStatistic(const Trial& t, const Array& x, double ofAll, const Array& along, const Statistic& statistic) {
  REQUIRE(errorOf({ofAll}, {statistic(x.values())}) <= roundingsFor(t.type) * epsilonOf(t.type));
  const Model want = alongLines(x, t.dimension, [&](const Values& line) { return Values{statistic(line)}; });
  requireMatch(along, want, roundingsFor(t.type));
}

void checkMoments(const Trial& t) {
  const Array x = t.random.anyLayout(t.type, t.shape, 5, 9);
  const Array result = anyResult(t.random, t.type, t.shape.with(t.dimension, 1));
  const bool biased = t.random.between(0, 1) == 1;
  FLOATING_API(t.type, mean)(result, x, t.dimension, true);
  requireStatistic(t, x, FLOATING_API(t.type, meanall)(x), result, mean);
  FLOATING_API(t.type, var)(result, x, t.dimension, biased, true);
  requireStatistic(t, x, FLOATING_API(t.type, varall)(x, biased), result,
                   [&](const Values& line) { return variance(line, biased); });
  FLOATING_API(t.type, std)(result, x, t.dimension, biased, true);
  requireStatistic(t, x, FLOATING_API(t.type, stdall)(x, biased), result,
                   [&](const Values& line) { return std::sqrt(variance(line, biased)); });
}

Values histogram(const Values& values, Index bins, double low, double high) {
  Values counts(bins);
  for (const double value : values) {
    if (value >= low && value <= high) ++counts[smaller(Index((value - low) / (high - low) * double(bins)), bins - 1)];
  }
  return counts;
}

void checkHistograms(const Trial& t) {
  const Array x = wholeNumbers(t.random, t.type, t.shape, -20, 20);
  sprinkleSpecials(t.random, x);
  const Index bins = t.random.between(1, 40);
  const Array result = anyResult(t.random, t.type, {bins});
  FLOATING_API(t.type, histc)(result, x, bins, -16, 16);
  requireMatch(result, {{bins}, histogram(x.values(), bins, -16, 16)});
  if (x.rank() != 2) return;
  const Model want = alongLines(x, 1, [&](const Values& row) { return histogram(row, bins, -16, 16); });
  FLOATING_API(t.type, bhistc)(x, x, bins, -16, 16);
  requireMatch(x, want);
}

}  // namespace

TEST_CASE("moments match a plain loop") {
  forTrials(floatingTypes, 20, checkMoments);
  forLargeTrials(floatType, checkMoments);
}

TEST_CASE("moments survive a large offset and a long line") {
  const Array result(floatType), precise(doubleType);
  THFloatTensor_var(result, Array(floatType, {3}, {10001, 10002, 10003}), 0, 0, 1);
  CHECK(result.values() == Values{1});
  THDoubleTensor_std(precise, Array(doubleType, {3}, {1e12 + 1, 1e12 + 2, 1e12 + 3}), 0, 0, 1);
  CHECK(precise.values() == Values{1});
  THFloatTensor_mean(result, Array(floatType, {200000, 2}, Values(400000, 0.1)), 0, 0);
  requireMatch(result, {{2}, {0.1, 0.1}});
}

TEST_CASE("norms and distances match a plain loop") {
  forTrials(floatingTypes, 8, [](const Trial& t) {
    const Array x = wholeNumbers(t.random, t.type, t.shape, -9, 9);
    const Array y = wholeNumbers(t.random, t.type, {x.count()}, -9, 9);
    const Array result = anyResult(t.random, t.type, t.shape.with(t.dimension, 1));
    Values differences = x.values();
    for (size_t i = 0; const double value : y.values()) differences[i++] -= value;
    for (const double power : {0.0, 1.0, 2.0, 3.0, 0.75, -1.5, inf, -inf}) {
      INFO("power " << power);
      FLOATING_API(t.type, norm)(result, x, power, t.dimension, true);
      requireStatistic(t, x, FLOATING_API(t.type, normall)(x, power), result,
                       [&](const Values& line) { return norm(line, power); });
      const double distance = FLOATING_API(t.type, dist)(x, y, power);
      const ElementType returned = t.type == ElementType::Half ? floatType : doubleType;
      REQUIRE(errorOf({distance}, {norm(differences, power)}) <= roundingsFor(returned) * epsilonOf(returned));
    }
  });
}

TEST_CASE("norms neither overflow nor underflow, and keep NaN") {
  for (const double unit : {0x1p-1060, 0x1p-600, 0x1p-482, 0x1p-400, 0x1p478, 0x1p600, 0x1p1020}) {
    CHECK(THDoubleTensor_normall(Array(doubleType, {3}, {3 * unit, 0, -4 * unit}), 2) == 5 * unit);
    const Array cubes(doubleType, {3}, {3 * unit, 4 * unit, -5 * unit});
    CHECK(THDoubleTensor_normall(cubes, 3) / unit == Approx(6).epsilon(1e-14));
  }
  CHECK(THFloatTensor_normall(Array(floatType, {2}, {0x3p100, 0x4p100}), 2) == 0x5p100);
  CHECK(THFloatTensor_normall(Array(floatType, {2}, {1e30, 1}), 50) == double(1e30F));
  for (const double power : {1.0, 2.0, 3.0, inf}) {
    CHECK(std::isnan(THDoubleTensor_normall(Array(doubleType, {3}, {1e300, nan, 1}), power)));
    CHECK(THDoubleTensor_normall(Array(doubleType, {2}, {1, -inf}), power) == inf);
    CHECK(THDoubleTensor_normall(Array(doubleType, {2}), power) == 0);
    CHECK(THDoubleTensor_normall(Array(doubleType), power) == 0);
  }
}

TEST_CASE("renorm shrinks only the slices above the limit") {
  const auto check = [](const Trial& t) {
    if (t.shape.rank() == 1) return;
    const Array x = t.random.anyLayout(t.type, t.shape);
    const auto power = double(t.random.between(1, 3));
    const Index step = contiguousStrides(t.shape)[t.dimension];
    Model want = modelOf(x);
    std::vector<Values> slices(t.shape[t.dimension]);
    for (Index i = 0; i < x.count(); ++i) slices[i / step % slices.size()].push_back(want.values[i]);
    Values norms;
    for (const Values& slice : slices) norms.push_back(norm(slice, power));
    const double limit = storedAs(t.type, mean(norms) * 0.99);
    for (Index i = 0; i < x.count(); ++i) {
      const double size = norms[i / step % slices.size()];
      if (size > limit) want.values[i] *= limit / (size + 1e-7);
    }
    FLOATING_API(t.type, renorm)(x, x, power, t.dimension, limit);
    requireMatch(x, want, 2 * roundingsFor(t.type));
  };
  forTrials(floatingTypes, 20, check);
  forLargeTrials(floatType, check);
}

TEST_CASE("histograms count what lies in their range") {
  forTrials(floatingTypes, 20, checkHistograms);
  forLargeTrials(floatType, checkHistograms);
  const Array result(doubleType);
  THDoubleTensor_histc(result, Array(doubleType, {4}, {1, 2, 2, 5}), 4, 0, 0);
  CHECK(result.values() == Values{1, 2, 0, 1});
  THDoubleTensor_histc(result, Array(doubleType, {2}, {3, 3}), 3, 0, 0);
  CHECK(result.values() == Values{0, 2, 0});
  THDoubleTensor_histc(result, Array(doubleType), 2, 0, 1);
  CHECK(result.values() == Values{0, 0});
}

TEST_CASE("statistics refuse bad arguments") {
  const Array empty(floatType), vector(floatType, {2}, {1, inf}), matrix(floatType, {2, 2}), result(floatType);
  requireError("empty Tensor", [&] { THFloatTensor_meanall(empty); });
  requireError("empty Tensor", [&] { THFloatTensor_stdall(empty, 0); });
  requireError("out of range", [&] { THFloatTensor_var(result, matrix, 2, 0, 1); });
  requireError("inconsistent tensor size", [&] { THFloatTensor_dist(vector, matrix, 3); });
  requireError("non-positive-norm", [&] { THFloatTensor_renorm(result, matrix, 0, 0, 1); });
  requireError("at least 2 dimensions", [&] { THFloatTensor_renorm(result, vector, 2, 0, 1); });
  requireError("must be finite", [&] { THFloatTensor_histc(result, vector, 2, 0, 0); });
  requireError("number of bins", [&] { THFloatTensor_histc(result, matrix, 0, 0, 1); });
  requireError("2d tensor", [&] { THFloatTensor_bhistc(result, vector, 2, 0, 1); });
  CHECK(result.isEmpty());
}

}  // namespace rk::test
