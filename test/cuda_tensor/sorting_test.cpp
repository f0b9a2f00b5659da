#include "test/cuda_tensor/twins.hpp"

namespace rk::test {
namespace {

// Few distinct values, or many, with the type's extremes among them.
Array sortable(const Trial& t) {
  const double magnitude = t.type == longType           ? 0x1p52
                           : t.type == ElementType::Int ? 2e9
                           : sizeOf(t.type) > 1         ? 3e4
                                                        : 127;
  Array x = t.random.between(0, 1) == 0 ? wholeNumbers(t.random, t.type, t.shape, -4, 4) : anyValues(t, magnitude);
  sprinkleSpecials(t.random, x);
  return x;
}

void pickAndCompare(const Twins& f, const Trial& t, Index length, const Array& x, const auto&... rest) {
  const Dims shape = t.shape.with(t.dimension, length);
  f(anyResult(t.random, t.type, shape), positions(anyResult(t.random, longType, shape)), x, double(rest)...);
}

}  // namespace

TEST_CASE("sort, median and mode agree with the CPU") {
  forAllTrials(everyType, 8, [](const Trial& t) {
    const Array x = sortable(t);
    pickAndCompare(TWINS(t.type, sort), t, t.shape[t.dimension], x, t.dimension, t.random.between(0, 1));
    pickAndCompare(TWINS(t.type, median), t, 1, x, t.dimension, t.random.between(0, 1));
    pickAndCompare(TWINS(t.type, mode), t, 1, x, t.dimension, t.random.between(0, 1));
    if (t.dimension == 0) TWINS(t.type, medianall)(x);
  });
}

TEST_CASE("topk agrees with the CPU") {
  const auto compare = [](const Trial& t) {
    const Array x = sortable(t);
    const Index length = t.shape[t.dimension];
    for (const Index k : {t.random.between(1, smaller(length, 12)), t.random.between(1, smaller(length, 140))}) {
      pickAndCompare(TWINS(t.type, topk), t, k, x, k, t.dimension, t.random.between(0, 1), 1);
    }
  };
  forAllTrials(everyType, 4, compare);
  Random random(4);
  for (const ElementType type : everyType) compare({random, type, {3, 700}, 1});
  compare({random, ElementType::Half, {2, 70001}, 1});
}

TEST_CASE("topk finds values that all lie in one strip, and the greatest key") {
  Values values(4096, 0x1p62);
  for (size_t i = 7; i < values.size(); i += 256) values[i] = -double(i);
  TWINS(longType, topk)(Array(longType), positions(Array(longType)), Array(longType, {4096}, values), 20.0, 0.0, 0.0,
                        1.0);
  const Array least(longType, {1000}, Values(1000, -0x1p63));
  TWINS(longType, topk)(Array(longType), positions(Array(longType)), least, 5.0, 0.0, 1.0, 1.0);
}

TEST_CASE("values move with their keys") {
  forSmallTrials(everyType, 2, [](const Trial& t) {
    const Array keys = sortable(t);
    const Array values = wholeNumbers(t.random, longType, t.shape, -1000, 1000);
    const Mirror movedKeys(keys);
    const Mirror movedValues(values);
    const double dim = t.dimension;
    CUDA_API(t.type, sortKeyValueInplace)(cudaState(), movedKeys.raw(), movedValues.raw(), dim, 1.0);
    const Array places(longType);
    API(t.type, sort)(keys, places, keys, dim, 1.0);
    THLongTensor_add(places, places, 1);
    THLongTensor_gather(values, values, t.dimension, places);
    REQUIRE(errorOf(movedKeys.values(), keys.values()) == 0);
    REQUIRE(movedValues.values() == values.values());
  });
}

}  // namespace rk::test
