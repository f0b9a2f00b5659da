#include "test/cuda_tensor/twins.hpp"

namespace rk::test {
namespace {

Array reducedResult(const Trial& t, ElementType type) {
  return anyResult(t.random, type, t.shape.with(t.dimension, 1));
}

// THC returns totals of floats and halves as float.
ElementType totalType(ElementType type) { return computeType(type); }

// The order of a sum shows only in double, where it grows with the root of the length.
double sumRoundings(const Trial& t) { return t.type == doubleType ? 4 + 2 * std::sqrt(elementCount(t.shape)) : 1; }

// Values whose products neither vanish nor overflow, unless they wrap.
Array factors(const Trial& t) {
  if (isFloatingType(t.type)) return t.random.anyLayout(t.type, t.shape, 0.99, 1.01);
  Array odd = wholeNumbers(t.random, t.type, t.shape, 0, 3);
  Values values = odd.values();
  for (double& value : values) value = 2 * value + 1;
  assign(odd, values);
  return odd;
}

}  // namespace

TEST_CASE("sums and products agree with the CPU") {
  forAllTrials(everyType, 8, [](const Trial& t) {
    const ElementType type = t.type;
    const double dim = t.dimension;
    const auto keep = double(t.random.between(0, 1));
    const double roundings = sumRoundings(t);
    const Array x = t.random.anyLayout(type, t.shape, type == byteType ? 0 : -3, 9);
    TWINS(type, sumall).within(roundings, totalType(type))(x);
    TWINS(type, sum).within(roundings, type)(reducedResult(t, type), x, dim, keep);
    TWINS(type, cumsum).within(roundings, type)(anyResult(t.random, type, t.shape), x, dim);
    const Array y = factors(t);
    TWINS(type, prodall).within(roundings, totalType(type))(y);
    TWINS(type, prod).within(roundings, type)(reducedResult(t, type), y, dim, keep);
    TWINS(type, cumprod).within(roundings, type)(y, y, dim);
  });
}

TEST_CASE("extremes agree with the CPU, ties and NaN included") {
  forAllTrials(everyType, 8, [](const Trial& t) {
    const ElementType type = t.type;
    const Array x = wholeNumbers(t.random, type, t.shape, type == byteType ? 0 : -50, 50);
    if (t.random.between(0, 1) == 0) sprinkleSpecials(t.random, x);
    TWINS(type, minall)(x);
    TWINS(type, maxall)(x);
    for (const Twins& f : {TWINS(type, min), TWINS(type, max)}) {
      f(reducedResult(t, type), positions(reducedResult(t, longType)), x, double(t.dimension),
        double(t.random.between(0, 1)));
    }
  });
}

TEST_CASE("moments and norms agree with the CPU") {
  forAllTrials(floatingTypes, 6, [](const Trial& t) {
    const ElementType type = t.type;
    const double dim = t.dimension;
    const auto biased = double(t.random.between(0, 1));
    const double roundings = 4 * sumRoundings(t);
    const Array x = t.random.anyLayout(type, t.shape, -1, 2);
#define WHOLE(name) FLOATING_TWINS(type, name).within(roundings, totalType(type))
#define ALONG(name) FLOATING_TWINS(type, name).within(roundings, type)
    WHOLE(meanall)(x);
    ALONG(mean)(reducedResult(t, type), x, dim, 1.0);
    for (const Twins& f : {WHOLE(varall), WHOLE(stdall)}) f(x, biased);
    for (const Twins& f : {ALONG(var), ALONG(std)}) f(reducedResult(t, type), x, dim, biased, 0.0);
    const double powers[] = {0, 1, 2, 2.5, inf, -inf};
    const bool isLarge = x.count() > 10000;
    for (const double power :
         isLarge ? std::span(powers).subspan(t.random.between(0, 5), 1) : std::span<const double>(powers)) {
      WHOLE(normall)(x, power);
      WHOLE(dist)(x, anyValues(t, 1), power);
      ALONG(norm)(reducedResult(t, type), x, power, dim, 1.0);
    }
    if (t.shape.rank() > 1) ALONG(renorm)(anyResult(t.random, type, t.shape), x, 2.0, dim, 1.5);
#undef WHOLE
#undef ALONG
  });
}

TEST_CASE("means and distances of integers are truncated") {
  for (const ElementType type : std::span(everyType).first(5)) {
    const Mirror x(Array(type, {2, 2}, {120, 125, 3, 8}));
    const Mirror y(Array(type, {4}, {123, 121, 3, 9}));
    const Mirror means{Array(type)};
    CUDA_API(type, mean)(cudaState(), means.raw(), x.raw(), 1.0, 1.0);
    REQUIRE(means.values() == Values{122, 5});
    REQUIRE(CUDA_API(type, meanall)(cudaState(), x.raw()) == 64);
    REQUIRE(CUDA_API(type, dist)(cudaState(), x.raw(), y.raw(), 2.0) == 5);
  }
}

TEST_CASE("sums are the same on every run") {
  Random random(3);
  const Mirror x(random.dense(doubleType, {3, 40000}, -1e6, 1e6));
  const auto run = [&] {
    const Mirror running{Array(doubleType)};
    CUDA_API(doubleType, cumsum)(cudaState(), running.raw(), x.raw(), 1.0);
    Values results = running.values();
    results.push_back(CUDA_API(doubleType, sumall)(cudaState(), x.raw()));
    return results;
  };
  REQUIRE(errorOf(run(), run()) == 0);
}

TEST_CASE("empty tensors and bad dimensions are treated as on the CPU") {
  const Array empty(floatType);
  TWINS(floatType, sumall)(empty);
  TWINS(floatType, prodall)(empty);
  TWINS(floatType, maxall).refuse("must have one dimension", empty);
  TWINS(floatType, sum).refuse("out of range", Array(floatType), Array(floatType, {2}), 1.0, 1.0);
  TWINS(floatType, max).refuse("out of range", empty, positions(Array(longType, {2})), Array(floatType, {2}), 1.0, 1.0);
}

}  // namespace rk::test
