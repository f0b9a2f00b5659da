#include <algorithm>
#include <numbers>

#include "test/cuda_tensor/twins.hpp"

namespace rk::test {
namespace {

constexpr Index draws = 20001;

Values drawn(const Function& fill, const Array& shaped, const auto&... parameters) {
  const Mirror result(shaped);
  fill(cudaState(), result.raw(), parameters...);
  return result.values();
}

Values uniforms(Index count) {
  return drawn(FLOATING_CUDA_API(floatType, uniform), Array(floatType, {count}), 0.0, 1.0);
}

// Kolmogorov's test, which a true sample fails once in 10^5 times. Rounding to the type may add its epsilon.
void requireFit(Values sample, ElementType type, double (*chanceUpTo)(double)) {
  REQUIRE(std::ranges::all_of(sample, [](double x) { return x == x; }));
  std::ranges::sort(sample);
  const auto count = double(sample.size());
  double gap = 0;
  for (size_t i = 0; i < sample.size(); ++i)
    gap = std::max(gap, std::abs(chanceUpTo(sample[i]) - (double(i) + 0.5) / count));
  REQUIRE(gap < 2.47 / std::sqrt(count) + epsilonOf(type));
}

// The share of each value, from `first` on, must be within five standard errors of its chance.
void requireShares(const Values& sample, double first, const Values& chances) {
  const auto count = double(sample.size());
  for (size_t i = 0; i < chances.size(); ++i) {
    INFO("value " << first + double(i));
    const double share = double(std::ranges::count(sample, first + double(i))) / count;
    REQUIRE(std::abs(share - chances[i]) <= 5 * std::sqrt(chances[i] * (1 - chances[i]) / count));
  }
}

double standardNormal(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }
double shiftedNormal(double x) { return standardNormal((x - 1) / 2); }

Values everyOther(const Values& values, size_t first) {
  Values picked;
  for (size_t i = first; i < values.size(); i += 2) picked.push_back(values[i]);
  return picked;
}

}  // namespace

TEST_CASE("continuous draws follow their distributions") {
  THCRandom_manualSeed(cudaState(), 1);
  Random random(1);
  for (const ElementType type : floatingTypes) {
    INFO("type " << int(type));
#define F(name) FLOATING_CUDA_API(type, name)
    const Array x = random.scattered(Array(type, {draws / 3, 3}));
    const Values flat = drawn(F(uniform), x, -1.0, 3.0);
    requireFit(flat, type, [](double v) { return (v + 1) / 4; });
    REQUIRE((std::ranges::min(flat) >= -1 && std::ranges::max(flat) < 3));
    requireFit(drawn(F(normal), x, 1.0, 2.0), type, shiftedNormal);
    requireFit(drawn(F(logNormal), x, 1.0, 2.0), type, [](double v) { return shiftedNormal(std::log(v)); });
    requireFit(drawn(F(exponential), x, 2.0), type, [](double v) { return 1 - std::exp(-2 * v); });
    requireFit(drawn(F(cauchy), x, 1.0, 2.0), type,
               [](double v) { return 0.5 + std::atan((v - 1) / 2) / std::numbers::pi; });

    THLongStorage* size = THLongStorage_newWithSize1(draws);
    requireFit(drawn(F(rand), Array(type), size), type, [](double v) { return v; });
    requireFit(drawn(F(randn), Array(type), size), type, standardNormal);
    THLongStorage_free(size);

    const Mirror ones(Array(type, {draws}, Values(draws, 1)));
    const Mirror twos(Array(type, {draws}, Values(draws, 2)));
    requireFit(drawn(F(normal_means), Array(type), ones.raw(), 2.0), type, shiftedNormal);
    requireFit(drawn(F(normal_stddevs), Array(type), 1.0, twos.raw()), type, shiftedNormal);
    requireFit(drawn(F(normal_means_stddevs), Array(type), ones.raw(), twos.raw()), type, shiftedNormal);
#undef F
  }
}

TEST_CASE("neighbouring normal draws are independent") {
  THCRandom_manualSeed(cudaState(), 2);
  for (const ElementType type : {floatType, doubleType}) {
    const Values values = drawn(FLOATING_CUDA_API(type, normal), Array(type, {draws}), 0.0, 1.0);
    for (const Index lag : {1, 2, 3, 4}) {
      double products = 0;
      for (Index i = lag; i < draws; ++i) products += values[i] * values[i - lag];
      REQUIRE(std::abs(products) < 5 * std::sqrt(draws));
    }
  }
}

TEST_CASE("trials succeed as often as they should") {
  THCRandom_manualSeed(cudaState(), 3);
  Values alternating(draws, 0.25);
  for (Index i = 1; i < draws; i += 2) alternating[i] = 1;
  const Mirror floats(Array(floatType, {draws}, alternating));
  const Mirror doubles(Array(doubleType, {draws}, alternating));
  for (const ElementType type : everyType) {
    INFO("type " << int(type));
    const Array x(type, {draws});
    for (const double p : {0.0, 0.3, 1.0}) requireShares(drawn(CUDA_API(type, bernoulli), x, p), 0, {1 - p, p});
    requireShares(drawn(CUDA_API(type, geometric), x, 0.8), 0, {0, 0.8, 0.16, 0.032});
    for (const Values& each : {drawn(CUDA_API(type, bernoulli_FloatTensor), x, floats.raw()),
                               drawn(CUDA_API(type, bernoulli_DoubleTensor), x, doubles.raw())}) {
      requireShares(everyOther(each, 0), 0, {0.75, 0.25});
      requireShares(everyOther(each, 1), 0, {0, 1});
    }
  }
}

TEST_CASE("categories are picked by their weights") {
  THCRandom_manualSeed(cudaState(), 4);
  const Values weights{0, 1, 0, 3, 4, 0};
  const Values chances{0, 0.125, 0, 0.375, 0.5, 0};
  for (const ElementType type : floatingTypes) {
    const Function multinomial = FLOATING_CUDA_API(type, multinomial);
    const Mirror row(Array(type, {6}, weights));
    requireShares(drawn(multinomial, Array(longType), row.raw(), double(draws), 1.0), 1, chances);
    const Mirror certain(Array(type, {2, 2}, {0, 5, 5, 0}));
    REQUIRE(drawn(multinomial, Array(longType), certain.raw(), 2.0, 1.0) == Values{2, 2, 1, 1});

    const Array repeated(type, {6}, weights);
    repeated.point(repeated.raw->storage, 0, ShapeRequest(Dims{5000, 6}, Dims{0, 1}.data()));
    const Values pairs = drawn(multinomial, Array(longType), Mirror(repeated).raw(), 2.0, 0.0);
    requireShares(everyOther(pairs, 0), 1, chances);
    requireShares(everyOther(pairs, 1), 1, {0, 0.2, 0, 0.375 / 7 + 0.375, 0.5 / 7 + 0.3, 0});
    REQUIRE(std::ranges::equal(everyOther(pairs, 0), everyOther(pairs, 1), std::not_equal_to{}));

    const Mirror aliases{Array(longType)};
    const Mirror thresholds{Array(type)};
    FLOATING_CUDA_API(type, multinomialAliasSetup)(cudaState(), row.raw(), aliases.raw(), thresholds.raw());
    requireShares(
        drawn(FLOATING_CUDA_API(type, multinomialAliasDraw), Array(longType, {draws}), aliases.raw(), thresholds.raw()),
        1, chances);
  }
}

TEST_CASE("bad weights and parameters are refused") {
  const auto pick = [](const Values& weights, double samples, double withReplacement) {
    drawn(FLOATING_CUDA_API(floatType, multinomial), Array(longType), Mirror(Array(floatType, {2, 2}, weights)).raw(),
          samples, withReplacement);
  };
  for (const double withReplacement : {0.0, 1.0}) {
    requireError("sum of probabilities", [&] { pick({1, 1, 0, 0}, 1, withReplacement); });
    requireError("negative", [&] { pick({1, 1, 2, -1}, 1, withReplacement); });
    requireError("not finite", [&] { pick({1, nan, 1, 1}, 1, withReplacement); });
    requireError("not finite", [&] { pick({1, 1, inf, 1}, 1, withReplacement); });
  }
  requireError("too few categories", [&] { pick({1, 1, 0, 1}, 2, 0); });
  requireError("alias out of range", [] {
    drawn(FLOATING_CUDA_API(floatType, multinomialAliasDraw), Array(longType, {3}),
          Mirror(Array(longType, {1}, {7})).raw(), Mirror(Array(floatType, {1})).raw());
  });
  requireError("probability", [] { drawn(CUDA_API(floatType, bernoulli), Array(floatType, {3}), 1.5); });
}

TEST_CASE("the stream is Philox, and follows from the seed or a saved state") {
  THCState* state = cudaState();
  THCRandom_manualSeed(state, 0);
  const Values first = uniforms(9);
  // The published first block of Philox4x32-10 for a key and counter of zero.
  const Values known{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
  for (int i = 0; i < 4; ++i) REQUIRE(first[i] == float(known[i] * 0x1p-32));

  const Array saved(byteType);
  THCRandom_getRNGState(state, saved);
  const Values second = uniforms(9);
  REQUIRE(std::ranges::find_first_of(second, first) == second.end());
  const unsigned long long fresh = THCRandom_seed(state);
  REQUIRE(THCRandom_initialSeed(state) == fresh);
  THCRandom_setRNGState(state, saved);
  REQUIRE(THCRandom_initialSeed(state) == 0);
  REQUIRE(uniforms(9) == second);
  requireError("wrong size", [&] { THCRandom_setRNGState(state, Array(byteType, {3})); });
}

TEST_CASE("each device has a generator of its own") {
  THCState* state = cudaState();
  if (THCState_getNumDevices(state) < 2) return;
  THCRandom_manualSeedAll(state, 5);
  const Values onFirst = uniforms(5);
  THCRandom_manualSeed(state, 6);
  REQUIRE(cudaSetDevice(1) == cudaSuccess);
  CHECK(uniforms(5) == onFirst);
  const unsigned long long fresh = THCRandom_seedAll(state);
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
  REQUIRE(THCRandom_initialSeed(state) == fresh);
}

TEST_CASE("MTGP32 states for other kernels follow from the seed") {
  const auto wordsFor = [](unsigned long long seed) {
    THCRandom_manualSeed(cudaState(), seed);
    std::vector<unsigned> words(16);
    REQUIRE(cudaMemcpy(words.data(), THCRandom_generatorStates(cudaState()), words.size() * sizeof(unsigned),
                       cudaMemcpyDeviceToHost) == cudaSuccess);
    return words;
  };
  const std::vector<unsigned> first = wordsFor(1);
  REQUIRE(wordsFor(2) != first);
  REQUIRE(wordsFor(1) == first);
}

}  // namespace rk::test
