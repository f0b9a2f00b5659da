#include <algorithm>
#include <climits>
#include <numeric>

#include "test/numeric/support.hpp"

namespace rk::test {
namespace {

// On both sides of a vector, a twist and a batch, and long enough for threads.
constexpr Index lengths[] = {1, 2, 3, 15, 17, 623, 625, 4097, 40001};

// Filling a tensor must give what as many single draws give, and leave the generator as they do.
void requireSameAsSingleDraws(ElementType type, double tolerance, const std::function<void(Array&, THGenerator*)>& fill,
                              const std::function<double(THGenerator*)>& single) {
  Random random(1);
  Generator bulk(42);
  Generator singly(42);
  for (const Index length : lengths) {
    CAPTURE(length);
    Array result = length < 1000 ? random.anyLayout(type, {length, random.between(1, 2)}) : Array(type, {length});
    fill(result, &bulk);
    const Values got = result.values();
    double worst = 0;
    for (const double value : got) {
      const double want = storedAs(type, single(&singly));
      const double error = value == want ? 0 : std::abs(value - want) / std::max(1.0, std::abs(want));
      if (!(error <= worst)) worst = std::isnan(error) ? INFINITY : error;
    }
    REQUIRE(worst <= tolerance);
    REQUIRE(bulk == singly);
  }
}

}  // namespace

TEST_CASE("the stream is MT19937") {
  for (const unsigned long seed : {0UL, 5489UL, 0x123456789abcUL}) {
    Generator generator(seed);
    std::mt19937 reference(seed & 0xffffffff);
    int differences = 0;
    for (int i = 0; i < 2000; ++i) differences += THRandom_random(&generator) != reference();
    REQUIRE(differences == 0);
    REQUIRE(THRandom_initialSeed(&generator) == seed);
    REQUIRE(generator.next == 2000 % 624);
    REQUIRE(generator.left == 625 - 2000 % 624);
  }
}

TEST_CASE("single draws follow their formulas") {
  Generator g(9);
  std::mt19937 reference(9);
  const auto unit = [&] { return double(reference()) / 4294967296.0; };
  for (int i = 0; i < 100; ++i) {
    REQUIRE(THRandom_uniform(&g, -2, 3) == unit() * 5 - 2);
    REQUIRE(THRandom_uniformFloat(&g, 0, 2) == float(reference() % (1 << 24)) / (1 << 23));
    REQUIRE(THRandom_exponential(&g, 4) == -std::log(1 - unit()) / 4);
    REQUIRE(THRandom_cauchy(&g, 1, 2) == 1 + 2 * std::tan(M_PI * (unit() - 0.5)));
    REQUIRE(THRandom_geometric(&g, 0.9) == 1 + int(std::log(1 - unit()) / std::log(0.9)));
    const double angle = 2 * M_PI * unit();
    const double radius = std::sqrt(-2 * std::log(1 - unit()));
    REQUIRE(THRandom_normal(&g, 1, 2) == radius * std::cos(angle) * 2 + 1);
    REQUIRE(THRandom_bernoulli(&g, 0.3) == (unit() <= 0.3));  // between the two values of a pair
    REQUIRE(THRandom_logNormal(&g, 0, 1) == std::exp(radius * std::sin(angle)));
  }
}

TEMPLATE_TEST_CASE("whole numbers in bulk are the single draws", "", Byte, char, short, int, long, float, double,
                   Half) {
  constexpr ElementType type = typeOf<TestType>;
  constexpr unsigned long ranges[] = {256,       CHAR_MAX + 1,  1 << 15,         1UL << 31,
                                      1UL << 63, (1 << 24) + 1, (1UL << 53) + 1, 2049};
  requireSameAsSingleDraws(
      type, 0, [](Array& r, auto* g) { ANY(Tensor_random)(r, g); },
      [&](auto* g) { return double(THRandom_random(g) % ranges[int(type)]); });
  requireSameAsSingleDraws(
      type, 0, [](Array& r, auto* g) { ANY(Tensor_clampedRandom)(r, g, -20, 77); },
      [](auto* g) { return double(THRandom_random(g) % 97) - 20; });
  requireSameAsSingleDraws(
      type, 0, [](Array& r, auto* g) { ANY(Tensor_cappedRandom)(r, g, 7); },
      [](auto* g) { return double(THRandom_random(g) % 7); });
  requireSameAsSingleDraws(
      type, 0, [](Array& r, auto* g) { ANY(Tensor_geometric)(r, g, 0.6); },
      [](auto* g) { return THRandom_geometric(g, 0.6); });
  const double p = GENERATE(0.3, 1.0);
  requireSameAsSingleDraws(
      type, 0, [&](Array& r, auto* g) { ANY(Tensor_bernoulli)(r, g, p); },
      [&](auto* g) { return THRandom_bernoulli(g, p); });
}

TEMPLATE_TEST_CASE("real numbers in bulk are the single draws", "", float, double, Half) {
  constexpr ElementType type = typeOf<TestType>;
  const double tolerance = std::max(epsilonOf(type), 8 * epsilonOf(ElementType::Double));
  const double lastBelowTwo = 2 - epsilonOf(type);
  requireSameAsSingleDraws(
      type, 0,
      [](Array& r, auto* g) {
        FLOATING(Tensor_uniform)
        (r, g, -0.3, 2);
      },
      [&](auto* g) { return std::min(THRandom_uniform(g, -0.3, 2), lastBelowTwo); });
  requireSameAsSingleDraws(
      type, tolerance,
      [](Array& r, auto* g) {
        FLOATING(Tensor_normal)
        (r, g, 1, 0.5);
      },
      [](auto* g) { return THRandom_normal(g, 1, 0.5); });
  requireSameAsSingleDraws(
      type, tolerance,
      [](Array& r, auto* g) {
        FLOATING(Tensor_logNormal)
        (r, g, 0.1, 0.5);
      },
      [](auto* g) { return THRandom_logNormal(g, 0.1, 0.5); });
  requireSameAsSingleDraws(
      type, tolerance,
      [](Array& r, auto* g) {
        FLOATING(Tensor_exponential)
        (r, g, 3);
      },
      [](auto* g) { return THRandom_exponential(g, 3); });
  requireSameAsSingleDraws(
      type, tolerance,
      [](Array& r, auto* g) {
        FLOATING(Tensor_cauchy)
        (r, g, 1, 2);
      },
      [](auto* g) { return THRandom_cauchy(g, 1, 2); });
}

TEST_CASE("draws do not depend on the number of threads") {
  const int before = THGetNumThreads();
  const auto drawOn = [](int threads) {
    THSetNumThreads(threads);
    Generator generator(3);
    const Array result(ElementType::Double, {50001});
    THDoubleTensor_normal(result, &generator, 0, 1);
    return std::pair(result.values(), generator);
  };
  const bool same = drawOn(1) == drawOn(5);
  THSetNumThreads(before);
  REQUIRE(same);
}

TEMPLATE_TEST_CASE("uniform never rounds up to its upper bound", "", float, double, Half) {
  Generator generator(1);
  const Array result(typeOf<TestType>, {100});
  const double step = epsilonOf(result.type);
  for (const double low : {1.0, -1 - step}) {
    FLOATING(Tensor_uniform)(result, &generator, low, low + step);
    REQUIRE(result.values() == Values(100, low));
  }
  FLOATING(Tensor_uniform)(result, &generator, 3, 3);
  REQUIRE(result.values() == Values(100, 3));
  for (int i = 0; i < 20; ++i) {
    REQUIRE(THRandom_uniformFloat(&generator, 1, 1 + 0x1p-23F) == 1);
    REQUIRE(THRandom_uniform(&generator, 1, 1 + 0x1p-52) == 1);
  }
}

TEMPLATE_TEST_CASE("parameters may be tensors, the result included", "", float, double, Half) {
  constexpr ElementType type = typeOf<TestType>;
  Random random(2);
  Generator generator(5);
  Generator singly(5);
  const Array means = random.anyLayout(type, {5, 7});
  const Array deviations = random.anyLayout(type, {7, 5}, 0.5, 2);
  const auto expected = [&](const Values& mean, const Values& deviation) {
    Values values(35);
    for (int i = 0; i < 35; ++i) values[i] = THRandom_normal(&singly, mean[i], deviation[i]);
    return values;
  };
  const Array result(type);
  FLOATING(Tensor_normal_means)(result, &generator, means, 2);
  REQUIRE(errorOf(result.values(), expected(means.values(), Values(35, 2))) <= 4 * epsilonOf(type));
  FLOATING(Tensor_normal_stddevs)(result, &generator, 3, deviations);
  REQUIRE(result.hasShape({7, 5}));
  REQUIRE(errorOf(result.values(), expected(Values(35, 3), deviations.values())) <= 4 * epsilonOf(type));
  const Values want = expected(means.values(), deviations.values());
  FLOATING(Tensor_normal_means_stddevs)(means, &generator, means, deviations);
  REQUIRE(errorOf(means.values(), want) <= 4 * epsilonOf(type));

  const Array single = random.anyLayout(ElementType::Float, {35}, 0, 1);
  const Array twice = random.anyLayout(ElementType::Double, {5, 7}, 0, 1);
  const auto trials = [&](Values chances) {
    for (double& chance : chances) chance = THRandom_bernoulli(&singly, chance);
    return chances;
  };
  FLOATING(Tensor_bernoulli_FloatTensor)(result, &generator, single);
  REQUIRE(result.values() == trials(single.values()));
  FLOATING(Tensor_bernoulli_DoubleTensor)(result, &generator, twice);
  REQUIRE(result.values() == trials(twice.values()));
}

TEMPLATE_TEST_CASE("rand and randn resize, then draw the standard distribution", "", float, double, Half) {
  Generator first(8);
  Generator second(8);
  THLongStorage* size = THLongStorage_newWithSize2(3, 5);
  const Array result(typeOf<TestType>);
  const Array want(result.type, {3, 5});
  FLOATING(Tensor_rand)(result, &first, size);
  FLOATING(Tensor_uniform)(want, &second, 0, 1);
  CHECK(result.values() == want.values());
  FLOATING(Tensor_randn)(result, &first, size);
  FLOATING(Tensor_normal)(want, &second, 0, 1);
  CHECK(result.values() == want.values());
  CHECK(result.hasShape({3, 5}));
  THLongStorage_free(size);
}

TEMPLATE_TEST_CASE("randperm is a forward Fisher-Yates shuffle", "", Byte, long, float, Half) {
  Generator generator(4);
  Generator singly(4);
  for (const Index n : {1, 2, 100, 5000}) {
    Values want(n);
    std::iota(want.begin(), want.end(), 0);
    for (Index i = 0; i + 1 < n; ++i) std::swap(want[i], want[i + THRandom_random(&singly) % (n - i)]);
    const Array result(typeOf<TestType>);
    ANY(Tensor_randperm)(result, &generator, n);
    REQUIRE(result.values() == stored(result.type, want));
    REQUIRE(generator == singly);
  }
}

TEMPLATE_TEST_CASE("multinomial inverts the running total of what is left", "", float, double, Half) {
  Random random(6);
  Generator generator(6);
  Generator singly(6);
  for (int trial = 0; trial < 40; ++trial) {
    const bool replaces = trial % 2;
    const Index categories = random.between(1, 40);
    const Index samples = random.between(1, replaces ? 400 : (categories + 1) / 2);
    const Dims shape = trial % 3 ? Dims{random.between(1, 4), categories} : Dims{categories};
    const Array weights = random.anyLayout(typeOf<TestType>, shape, 0.01, 3);
    Values left = weights.values();
    for (size_t i = 0; i < left.size(); ++i) left[i] *= i % categories % 2 == 0;
    assign(weights, left);

    Values want;
    for (auto row = left.begin(); row != left.end(); row += categories) {
      for (Index s = 0; s < samples; ++s) {
        double mass = THRandom_uniform(&singly, 0, std::accumulate(row, row + categories, 0.0));
        Index pick = 0;
        while ((mass -= row[pick]) > 0) ++pick;
        if (!replaces) row[pick] = 0;
        want.push_back(double(pick));
      }
    }
    const Array picks(ElementType::Long);
    FLOATING(Tensor_multinomial)(picks, &generator, weights, int(samples), replaces);
    REQUIRE(picks.hasShape(shape.with(shape.rank() - 1, samples)));
    REQUIRE(picks.values() == want);
    REQUIRE(generator == singly);
  }
}

TEMPLATE_TEST_CASE("an alias table gives each category its probability", "", float, double, Half) {
  constexpr ElementType type = typeOf<TestType>;
  Random random(7);
  const Values probabilities{0.375, 0, 0.125, 0.0625, 0.25, 0.1875};
  const Array aliases(ElementType::Long);
  const Array thresholds(type);
  FLOATING(Tensor_multinomialAliasSetup)(random.scattered(Array(type, {6}, probabilities)), aliases, thresholds);
  const Values alias = aliases.values();
  const Values threshold = thresholds.values();
  Values implied(6);
  for (int slot = 0; slot < 6; ++slot) {
    implied[slot] += threshold[slot] / 6;
    implied.at(size_t(alias[slot])) += (1 - threshold[slot]) / 6;
  }
  REQUIRE(errorOf(implied, probabilities) <= epsilonOf(type));

  Generator generator(7);
  Generator singly(7);
  const Array picks = random.scattered(Array(ElementType::Long, {30, 100}));
  FLOATING(Tensor_multinomialAliasDraw)(picks, &generator, aliases, thresholds);
  Values want(3000);
  for (double& pick : want) {
    const auto slot = size_t(THRandom_uniform(&singly, 0, 6));
    pick = THRandom_bernoulli(&singly, threshold[slot]) ? double(slot) : alias[slot];
  }
  REQUIRE(picks.values() == want);
  assign(aliases, Values(6, 6));
  REQUIRE_ERROR("alias out of range", FLOATING(Tensor_multinomialAliasDraw)(picks, &generator, aliases, thresholds));
  REQUIRE_ERROR("size mismatch", FLOATING(Tensor_multinomialAliasDraw)(picks, &generator, aliases, Array(type, {5})));
}

TEST_CASE("a generator can be saved, copied and restored in the middle of a normal pair") {
  THGenerator* original = THGenerator_new();
  REQUIRE(THGenerator_isValid(original));
  const unsigned long seed = THRandom_seed(original);
  REQUIRE(THRandom_initialSeed(original) == seed);
  THRandom_normal(original, 0, 1);
  const Array state(ElementType::Byte);
  THByteTensor_getRNGState(original, state);
  REQUIRE(state.hasShape({5048}));
  Generator restored(0);
  Generator copied(0);
  THByteTensor_setRNGState(&restored, Random(1).scattered(state));
  THGenerator_copy(&copied, original);
  REQUIRE(restored == copied);
  for (int i = 0; i < 3; ++i) REQUIRE(THRandom_normal(&restored, 0, 1) == THRandom_normal(original, 0, 1));
  THGenerator_free(original);

  dataOf<THGenerator>(state)->next = 600;  // with 622 words still to come
  REQUIRE_ERROR("Invalid RNG state", THByteTensor_setRNGState(&restored, state));
  REQUIRE_ERROR("wrong size", THByteTensor_setRNGState(&restored, Array(ElementType::Byte, {100})));
  restored.next = 1 << 30;  // as a corrupt file could leave it
  THRandom_random(&restored);
  REQUIRE(THGenerator_isValid(&restored));
}

TEST_CASE("bad parameters of distributions are errors") {
  Generator g(1);
  const Array r(ElementType::Double, {3});
  const auto vector = [](const Values& values) { return Array(ElementType::Double, {Index(values.size())}, values); };
  REQUIRE_ERROR("strictly positive", THDoubleTensor_normal(r, &g, 0, 0));
  REQUIRE_ERROR("strictly positive", THRandom_logNormal(&g, 0, -1));
  REQUIRE_ERROR(">= 0 and <= 1", THDoubleTensor_bernoulli(r, &g, NAN));
  REQUIRE_ERROR(">= 0 and <= 1", THRandom_bernoulli(&g, 1.5));
  REQUIRE_ERROR(">= 0 and <= 1", THDoubleTensor_bernoulli_DoubleTensor(r, &g, vector({0, 2, 1})));
  REQUIRE_ERROR("inconsistent", THDoubleTensor_bernoulli_DoubleTensor(r, &g, vector({0, 1})));
  REQUIRE_ERROR("> 0 and < 1", THDoubleTensor_geometric(r, &g, 1));
  REQUIRE_ERROR("greater than min", THDoubleTensor_clampedRandom(r, &g, 4, 4));
  REQUIRE_ERROR("positive", THDoubleTensor_cappedRandom(r, &g, 0));
  REQUIRE_ERROR("positive", THDoubleTensor_randperm(r, &g, 0));
  REQUIRE_ERROR("null", THDoubleTensor_uniform(r, nullptr, 0, 1));
  REQUIRE_ERROR("null", THRandom_random(nullptr));
  THDoubleTensor_normal(Array(ElementType::Double), &g, 0, 1);
  REQUIRE(g == Generator(1));
  REQUIRE(r.values() == Values(3));

  const Array picks(ElementType::Long);
  REQUIRE_ERROR("<= 0", THDoubleTensor_multinomial(picks, &g, vector({0, 0}), 1, 1));
  REQUIRE_ERROR("negative", THDoubleTensor_multinomial(picks, &g, vector({2, -1}), 1, 1));
  REQUIRE_ERROR("not finite", THDoubleTensor_multinomial(picks, &g, vector({1, NAN}), 1, 1));
  REQUIRE_ERROR("cannot sample", THDoubleTensor_multinomial(picks, &g, vector({1, 1}), 3, 0));
  REQUIRE_ERROR("too few", THDoubleTensor_multinomial(picks, &g, vector({1, 1, 0, 0}), 3, 0));
  REQUIRE_ERROR("vector or a matrix", THDoubleTensor_multinomial(picks, &g, Array(ElementType::Double), 1, 1));
  REQUIRE(picks.isEmpty());
}

}  // namespace rk::test
