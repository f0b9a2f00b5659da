#ifndef THC_GENERIC_FILE
#include "generic/tensor/random.hpp"

#include <unistd.h>

#include "TH/cpu/map.hpp"
#include "THC/exports/forms.hpp"
#include "THC/runtime/generators.hpp"

using namespace rk;
using cuda::Any;
using cuda::fromOne;

namespace {

using S = THCState;
using G = THCRNGState;
using Seed = unsigned long long;

// For functions whose front end takes the generators second.
template <class... P, class Result, class... A>
void drawInto(S* s, void (*frontEnd)(P...), Result* result, A... arguments) {
  call(s, frontEnd, result, s->rngState, arguments...);
}

template <auto make, class Result, class... Parameters>
void sample(S* s, Result* result, Parameters... parameters) {
  drawInto(s, tensor::sample<make, Cuda, G, Parameters...>, result, parameters...);
}

// THC's parameter is the chance of stopping at each trial, where TH's is that of going on.
Distribution trialsUntil(double success) { return distribution::geometric(1 - success); }

// Of 53 bits, so that a Lua number holds it.
Seed freshSeed() {
  Seed value = 0;
  require(getentropy(&value, sizeof value) == 0, "the system has no entropy to seed a generator with");
  return value >> 11;
}

void restart(Generator& generator, Seed seed, Seed counter = 0) {
  generator.initial_seed = seed;
  generator.counter = counter;
  generator.initf = 0;
}

std::span<Generator> allGenerators(S* s) { return {s->rngState->gen, size_t(s->rngState->num_devices)}; }

Seed seedCurrent(S* s, Seed seed) {
  restart(cuda::currentGenerator(*s->rngState), seed);
  return seed;
}

Seed seedAll(S* s, Seed seed) {
  for (Generator& generator : allGenerators(s)) restart(generator, seed);
  return seed;
}

// The seed and the counter. Saving restarts any MTGP32 states from them too, as restoring will.
using SavedState = Seed[2];

View<Cpu> bytesOf(SavedState& state) { return {{}, ElementType::Byte, state, {sizeof state}}; }

void saveState(G& generators, AnyTensor<Cpu> bytes) {
  Generator& generator = cuda::currentGenerator(generators);
  SavedState state{generator.initial_seed, generator.counter};
  copyInto(bytes, bytesOf(state));
  generator.initf = 0;
}

void restoreState(G& generators, AnyTensor<Cpu> bytes) {
  SavedState state;
  requireArg(bytes.count() == sizeof state, 1, "RNG state is wrong size");
  copy(bytesOf(state), bytes);
  restart(cuda::currentGenerator(generators), state[0], state[1]);
}

}  // namespace

void THCRandom_init(S* s, int devices, int /*current*/) {
  guard([&] {
    auto* generators = static_cast<Generator*>(std::calloc(devices, sizeof(Generator)));
    if (!generators) throw std::bad_alloc();
    *s->rngState = {generators, devices};
    for (Generator& generator : allGenerators(s)) restart(generator, freshSeed());
  });
}

void THCRandom_shutdown(S* s) {
  for (const Generator& generator : allGenerators(s)) {
    if (generator.gen_states) THCudaCheckWarn(THCudaFree(s, generator.gen_states));
    if (generator.kernel_params) THCudaCheckWarn(THCudaFree(s, generator.kernel_params));
  }
  std::free(std::exchange(*s->rngState, {}).gen);
}

Seed THCRandom_seed(S* s) {
  return guard([&] { return seedCurrent(s, freshSeed()); });
}
Seed THCRandom_seedAll(S* s) {
  return guard([&] { return seedAll(s, freshSeed()); });
}
void THCRandom_manualSeed(S* s, Seed seed) {
  guard([&] { seedCurrent(s, seed); });
}
void THCRandom_manualSeedAll(S* s, Seed seed) { seedAll(s, seed); }
Seed THCRandom_initialSeed(S* s) {
  return guard([&] { return cuda::currentGenerator(*s->rngState).initial_seed; });
}
void THCRandom_getRNGState(S* s, THByteTensor* state) { call(s, saveState, s->rngState, state); }
void THCRandom_setRNGState(S* s, THByteTensor* state) { call(s, restoreState, s->rngState, state); }
curandStateMtgp32* THCRandom_generatorStates(S* s) {
  return guard([&] { return cuda::twisterStates({s}, cuda::currentGenerator(*s->rngState)); });
}

#define THC_GENERIC_FILE "THC/exports/random.cpp"
#include "THCGenerateAllTypes.h"
#else

void THCTensor_(geometric)(S* s, THCTensor* r, double p) { sample<trialsUntil>(s, r, p); }
void THCTensor_(bernoulli)(S* s, THCTensor* r, double p) { sample<distribution::bernoulli>(s, r, p, 1.0); }
void THCTensor_(bernoulli_FloatTensor)(S* s, THCTensor* r, THCudaTensor* p) {
  drawInto(s, tensor::bernoulliEach<Cuda, float, G>, r, p);
}
void THCTensor_(bernoulli_DoubleTensor)(S* s, THCTensor* r, THCudaDoubleTensor* p) {
  drawInto(s, tensor::bernoulliEach<Cuda, double, G>, r, p);
}

#ifdef THC_REAL_IS_FLOATING
void THCTensor_(uniform)(S* s, THCTensor* r, double a, double b) { sample<distribution::uniform>(s, r, a, b); }
void THCTensor_(exponential)(S* s, THCTensor* r, double lambda) { sample<distribution::exponential>(s, r, lambda); }
void THCTensor_(cauchy)(S* s, THCTensor* r, double median, double sigma) {
  sample<distribution::cauchy>(s, r, median, sigma);
}
void THCTensor_(normal)(S* s, THCTensor* r, double mean, double stdv) {
  sample<distribution::normal>(s, r, mean, stdv);
}
void THCTensor_(logNormal)(S* s, THCTensor* r, double mean, double stdv) {
  sample<distribution::logNormal>(s, r, mean, stdv);
}
void THCTensor_(rand)(S* s, THCTensor* r, THLongStorage* size) {
  drawInto(s, tensor::sampleStandard<distribution::uniform, Cuda, G>, r, size);
}
void THCTensor_(randn)(S* s, THCTensor* r, THLongStorage* size) {
  drawInto(s, tensor::sampleStandard<distribution::normal, Cuda, G>, r, size);
}

void THCTensor_(normal_means)(S* s, THCTensor* r, THCTensor* means, double stddev) {
  drawInto(s, tensor::normalEach<Cuda, RK_REAL, G, Any, double>, r, means, stddev);
}
void THCTensor_(normal_stddevs)(S* s, THCTensor* r, double mean, THCTensor* stddevs) {
  drawInto(s, tensor::normalEach<Cuda, RK_REAL, G, double, Any>, r, mean, stddevs);
}
void THCTensor_(normal_means_stddevs)(S* s, THCTensor* r, THCTensor* means, THCTensor* stddevs) {
  drawInto(s, tensor::normalEach<Cuda, RK_REAL, G, Any, Any>, r, means, stddevs);
}

void THCTensor_(multinomial)(S* s, THCudaLongTensor* r, THCTensor* probabilities, int count, int withReplacement) {
  drawInto(s, fromOne<tensor::multinomial<Cuda, G>, 0>, r, probabilities, count, withReplacement);
}
void THCTensor_(multinomialAliasSetup)(S* s, THCTensor* probabilities, THCudaLongTensor* J, THCTensor* q) {
  call(s, tensor::aliasSetup<Cuda>, probabilities, J, q);
}
void THCTensor_(multinomialAliasDraw)(S* s, THCudaLongTensor* r, THCudaLongTensor* J, THCTensor* q) {
  drawInto(s, fromOne<tensor::aliasDraw<Cuda, G>, 0>, r, J, q);
}
#endif

#endif
