#include <algorithm>
#include <climits>
#include <numeric>

#include "test/tensor/support.hpp"

namespace rk::test {
namespace {

bool precedes(double a, double b) { return std::isnan(b) ? !std::isnan(a) : a < b; }

Values orderOf(const Values& line, bool descending) {
  Values order(line.size());
  std::iota(order.begin(), order.end(), 0);
  const double* values = line.data();
  std::stable_sort(order.data(), order.data() + order.size(), [=](double i, double j) {
    return precedes(values[Index(descending ? j : i)], values[Index(descending ? i : j)]);
  });
  return order;
}

Values modeOf(const Values& line) {
  const Values order = orderOf(line, false);
  size_t longest = 0;
  double last = 0;
  for (size_t i = 0, start = 0; i < order.size(); ++i) {
    if (precedes(line[Index(order[start])], line[Index(order[i])])) start = i;
    if (i + 1 - start <= longest) continue;
    longest = i + 1 - start;
    last = order[i];
  }
  return {last};
}

// Many ties, few, or for floating types values that differ only in their last bits beside a huge one.
Array sortable(const Trial& t) {
  const Index kind = t.random.between(0, 2);
  Array x = kind == 0   ? wholeNumbers(t.random, t.type, t.shape, -3, 3)
            : kind == 1 ? t.random.anyLayout(t.type, t.shape, -30000, 30000)
                        : t.random.anyLayout(t.type, t.shape, 1, 1 + 3000 * epsilonOf(t.type));
  sprinkleSpecials(t.random, x);
  return x;
}

// Checks a function that returns the elements at the positions `want`, and those positions.
void requirePicks(const Trial& t, const Array& x, const Model& want,
                  const std::function<void(const Array&, const Array&, const Array&)>& function) {
  const bool inPlace = t.random.between(0, 3) == 0;
  const Array values = inPlace ? t.random.scattered(x) : anyResult(t.random, t.type, want.shape);
  const Array places = anyResult(t.random, longType, want.shape);
  function(values, places, inPlace ? values : x);
  requireMatch(places, want);
  const Values source = x.values();
  Model picked = want;
  for (Index i = 0; i < places.count(); ++i) {
    picked.values[i] = source[elementAt(indicesOf(i, want.shape).with(t.dimension, Index(want.values[i])), t.shape)];
  }
  requireMatch(values, picked);
}

void checkOrder(const Trial& t) {
  const Array x = sortable(t);
  const bool descending = t.random.between(0, 1) == 1;
  const Index length = t.shape[t.dimension];
  const Model all = alongLines(x, t.dimension, [&](const Values& line) { return orderOf(line, descending); });
  const Array order(longType, all.shape, all.values);
  const auto ranks = [&](Index first, Index count) {
    const View<Cpu> part = order.view().narrow(t.dimension, first, count);
    return Model{part.shape, valuesOf(part)};
  };
  requirePicks(t, x, all, [&](auto&... arrays) { API(t.type, sort)(arrays..., t.dimension, descending); });
  for (const Index most : {length, length / 5 + 1, length / 300 + 1}) {
    const Index k = t.random.between(1, most);
    INFO("k " << k);
    requirePicks(t, x, ranks(0, k),
                 [&](auto&... arrays) { API(t.type, topk)(arrays..., k, t.dimension, descending, 1); });
  }
  if (descending) return;
  const Index k = t.random.between(1, length);
  requirePicks(t, x, ranks(k - 1, 1), [&](auto&... arrays) { API(t.type, kthvalue)(arrays..., k, t.dimension, 1); });
  requirePicks(t, x, ranks((length - 1) / 2, 1),
               [&](auto&... arrays) { API(t.type, median)(arrays..., t.dimension, 1); });
}

}  // namespace

TEST_CASE("sort, topk, kthvalue and median agree with a stable sort") {
  forTrials(everyType, 24, checkOrder);
  forLargeTrials(floatType, checkOrder);
}

TEST_CASE("one long line is ordered alike on any number of threads") {
  Random random(3);
  for (const ElementType type : {doubleType, doubleType, doubleType, ElementType::Short}) {
    const Array x = sortable({random, type, {66000}, 0}), values(type), places(longType);
    const Values order = orderOf(x.values(), true);
    for (const int threads : {1, 2, 3, 4}) {
      withThreads(threads, [&] { API(type, sort)(values, places, x, 0, true); });
      REQUIRE(errorOf(places.values(), order) == 0);
      withThreads(threads, [&] { API(type, topk)(values, places, x, 50, 0, true, true); });
      REQUIRE(places.values() == Values(order.begin(), order.begin() + 50));
    }
  }
}

TEST_CASE("mode is the least of the commonest values, at its last position; medianall is the lower median") {
  forTrials(everyType, 14, [](const Trial& t) {
    const Array x = sortable(t);
    requirePicks(t, x, alongLines(x, t.dimension, modeOf),
                 [&](auto&... arrays) { API(t.type, mode)(arrays..., t.dimension, true); });
    const Values all = x.values();
    REQUIRE(errorOf({API(t.type, medianall)(x)}, {all[Index(orderOf(all, false)[(all.size() - 1) / 2])]}) == 0);
  });
}

TEST_CASE("sorting keeps the signs of zeros, and every bit of a long") {
  const Array values(doubleType), places(longType), longs(longType, {100}), sorted(longType);
  THDoubleTensor_sort(values, places, Array(doubleType, {3}, {0.0, -0.0, -1}), 0, 0);
  CHECK(places.values() == Values{2, 0, 1});
  CHECK((!std::signbit(values.values()[1]) && std::signbit(values.values()[2])));

  for (long i = 0; i < 100; ++i) THLongTensor_set1d(longs, i, i < 50 ? LONG_MAX - i : LONG_MIN + 99 - i);
  THLongTensor_sort(sorted, places, longs, 0, 0);
  for (long i = 0; i < 100; ++i) REQUIRE(THLongTensor_get1d(places, i) == 99 - i);
}

TEST_CASE("order statistics can drop the dimension, and refuse bad arguments") {
  const Array x(floatType, {2, 3}, {3, 1, 2, 4, 6, 5}), values(floatType), places(longType);
  THFloatTensor_median(values, places, x, 1, 0);
  requireError("k not in range", [&] { THFloatTensor_topk(values, places, x, 4, 1, 0, 1); });
  requireError("k not in range", [&] { THFloatTensor_topk(values, places, x, 0, 1, 0, 1); });
  requireError("selected index out of range", [&] { THFloatTensor_kthvalue(values, places, x, 3, 0, 1); });
  requireError("out of range", [&] { THFloatTensor_sort(values, places, Array(floatType), 0, 0); });
  requireError("out of range", [&] { THFloatTensor_mode(values, places, x, 2, 1); });
  requireError("must have one dimension", [&] { THFloatTensor_medianall(Array(floatType)); });
  requireMatch(values, {{2}, {2, 5}});
  requireMatch(places, {{2}, {2, 2}});
}

}  // namespace rk::test
