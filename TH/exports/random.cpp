#ifndef TH_GENERIC_FILE
#include "generic/tensor/random.hpp"

#include <cstring>

#include "TH/cpu/sampling.hpp"
#include "TH/exports/call.hpp"

using namespace rk;

namespace {

using G = THGenerator;

// Single draws cost a few nanoseconds, so this is inlined where call() is not.
template <class Body>
auto onGenerator(THGenerator* generator, const Body& body) {
  return guard([&] { return body(detail::adapt<G&>(Cpu{}, generator, 1)); });
}

template <auto make, class Result, class... Parameters>
void sample(Result* result, THGenerator* generator, Parameters... parameters) {
  call(tensor::sample<make, Cpu, G, Parameters...>, result, generator, parameters...);
}

void saveState(G& generator, AnyTensor<Cpu> state) {
  copyInto(state, View<Cpu>({}, ElementType::Byte, &generator, {sizeof generator}));
}

void restoreState(G& generator, AnyTensor<Cpu> state) {
  G restored;
  requireArg(state.count() == sizeof restored, 1, "RNG state is wrong size");
  copy(View<Cpu>({}, ElementType::Byte, &restored, {sizeof restored}), state);
  requireArg(cpu::isValid(restored), 1, "Invalid RNG state");
  std::memcpy(&generator, &restored, sizeof restored);
}

}  // namespace

THGenerator* THGenerator_new() {
  G seeded{};
  THRandom_seed(&seeded);
  return THGenerator_copy(static_cast<G*>(THAlloc(sizeof seeded)), &seeded);
}
THGenerator* THGenerator_copy(THGenerator* self, THGenerator* from) {
  return onGenerator(
      self, [&](G& to) { return static_cast<G*>(std::memmove(&to, &detail::adapt<G&>(Cpu{}, from, 2), sizeof to)); });
}
void THGenerator_free(THGenerator* generator) { THFree(generator); }
int THGenerator_isValid(THGenerator* generator) { return onGenerator(generator, cpu::isValid); }

unsigned long THRandom_seed(THGenerator* generator) { return call(cpu::seedFromEntropy, generator); }
void THRandom_manualSeed(THGenerator* generator, unsigned long seed) { call(cpu::seed, generator, seed); }
unsigned long THRandom_initialSeed(THGenerator* generator) {
  return onGenerator(generator, [](G& g) { return g.the_initial_seed; });
}

unsigned long THRandom_random(THGenerator* generator) {
  return onGenerator(generator, [](G& g) { return cpu::nextWord(g); });
}
double THRandom_uniform(THGenerator* generator, double a, double b) {
  return onGenerator(generator, [=](G& g) {
    const double u = cpu::nextUnit(g);
    const double value = ops::uniformValue(distribution::uniform(a, b), u);
    return value >= b && a < b ? std::nextafter(b, a) : value;
  });
}
float THRandom_uniformFloat(THGenerator* generator, float a, float b) {
  return onGenerator(generator, [=](G& g) {
    const float value = cpu::unitOf<float>(cpu::nextWord(g)) * (b - a) + a;
    return value >= b && a < b ? std::nextafter(b, a) : value;
  });
}
double THRandom_normal(THGenerator* generator, double mean, double stdv) {
  return onGenerator(generator, [=](G& g) { return cpu::nextOfPair(g, distribution::normal(mean, stdv)); });
}
double THRandom_logNormal(THGenerator* generator, double mean, double stdv) {
  return onGenerator(generator, [=](G& g) { return cpu::nextOfPair(g, distribution::logNormal(mean, stdv)); });
}
double THRandom_exponential(THGenerator* generator, double lambda) {
  return onGenerator(generator,
                     [=](G& g) { return ops::exponentialValue(distribution::exponential(lambda), cpu::nextUnit(g)); });
}
double THRandom_cauchy(THGenerator* generator, double median, double sigma) {
  return onGenerator(generator,
                     [=](G& g) { return ops::cauchyValue(distribution::cauchy(median, sigma), cpu::nextUnit(g)); });
}
int THRandom_bernoulli(THGenerator* generator, double p) {
  return onGenerator(generator, [=](G& g) {
    const Distribution trial = distribution::bernoulli(p);
    return cpu::nextUnit(g) <= trial.a;
  });
}
int THRandom_geometric(THGenerator* generator, double p) {
  return onGenerator(generator, [=](G& g) {
    const Distribution trials = distribution::geometric(p);
    return int(ops::geometricValue(std::log(trials.a), cpu::nextUnit(g)));
  });
}

void THByteTensor_getRNGState(THGenerator* generator, THByteTensor* self) { call(saveState, generator, self); }
void THByteTensor_setRNGState(THGenerator* generator, THByteTensor* self) { call(restoreState, generator, self); }

#define TH_GENERIC_FILE "TH/exports/random.cpp"
#include "THGenerateEveryType.h"
#else

void THTensor_(random)(THTensor* r, G* g) { call(tensor::randomWhole<Cpu, real, G>, r, g); }
void THTensor_(clampedRandom)(THTensor* r, G* g, long min, long max) {
  call(tensor::randomBetween<Cpu, G>, r, g, min, max);
}
void THTensor_(cappedRandom)(THTensor* r, G* g, long max) { call(tensor::randomBelow<Cpu, G>, r, g, max); }
void THTensor_(randperm)(THTensor* r, G* g, long n) { call(tensor::permutation<Cpu, G>, r, g, n); }
void THTensor_(geometric)(THTensor* r, G* g, double p) { sample<distribution::geometric>(r, g, p); }
void THTensor_(bernoulli)(THTensor* r, G* g, double p) { sample<distribution::bernoulli>(r, g, p, 1.0); }
void THTensor_(bernoulli_FloatTensor)(THTensor* r, G* g, THFloatTensor* p) {
  call(tensor::bernoulliEach<Cpu, float, G>, r, g, p);
}
void THTensor_(bernoulli_DoubleTensor)(THTensor* r, G* g, THDoubleTensor* p) {
  call(tensor::bernoulliEach<Cpu, double, G>, r, g, p);
}

#ifdef TH_REAL_IS_FLOATING
void THTensor_(uniform)(THTensor* r, G* g, double a, double b) { sample<distribution::uniform>(r, g, a, b); }
void THTensor_(exponential)(THTensor* r, G* g, double lambda) { sample<distribution::exponential>(r, g, lambda); }
void THTensor_(cauchy)(THTensor* r, G* g, double median, double sigma) {
  sample<distribution::cauchy>(r, g, median, sigma);
}
void THTensor_(normal)(THTensor* r, G* g, double mean, double stdv) { sample<distribution::normal>(r, g, mean, stdv); }
void THTensor_(logNormal)(THTensor* r, G* g, double mean, double stdv) {
  sample<distribution::logNormal>(r, g, mean, stdv);
}
void THTensor_(rand)(THTensor* r, G* g, THLongStorage* size) {
  call(tensor::sampleStandard<distribution::uniform, Cpu, G>, r, g, size);
}
void THTensor_(randn)(THTensor* r, G* g, THLongStorage* size) {
  call(tensor::sampleStandard<distribution::normal, Cpu, G>, r, g, size);
}

void THTensor_(normal_means)(THTensor* r, G* g, THTensor* means, double stddev) {
  call(tensor::normalEach<Cpu, real, G, AnyTensor<Cpu>, double>, r, g, means, stddev);
}
void THTensor_(normal_stddevs)(THTensor* r, G* g, double mean, THTensor* stddevs) {
  call(tensor::normalEach<Cpu, real, G, double, AnyTensor<Cpu>>, r, g, mean, stddevs);
}
void THTensor_(normal_means_stddevs)(THTensor* r, G* g, THTensor* means, THTensor* stddevs) {
  call(tensor::normalEach<Cpu, real, G, AnyTensor<Cpu>, AnyTensor<Cpu>>, r, g, means, stddevs);
}

void THTensor_(multinomial)(THLongTensor* r, G* g, THTensor* probabilities, int count, int withReplacement) {
  call(tensor::multinomial<Cpu, G>, r, g, probabilities, count, withReplacement);
}
void THTensor_(multinomialAliasSetup)(THTensor* probabilities, THLongTensor* J, THTensor* q) {
  call(tensor::aliasSetup<Cpu>, probabilities, J, q);
}
void THTensor_(multinomialAliasDraw)(THLongTensor* r, G* g, THLongTensor* J, THTensor* q) {
  call(tensor::aliasDraw<Cpu, G>, r, g, J, q);
}
#endif

#endif
