// MT19937 a vector at a time, and the loops that turn its words into values.
#include "TH/cpu/random_kernel.hpp"
#include "TH/cpu/simd/circle.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

using Words = Vec<uint32_t>;
using Doubles = Vec<double>;

// The state is followed by room for a copy of its first vector, so that loads can wrap around.
RK_INLINE void twist(uint32_t* state) {
  constexpr Index lanes = Words::lanes;
  constexpr Index farOffset = _MERSENNE_STATE_M;
  constexpr Index firstWrapped = roundUp(stateWords - farOffset, lanes);
  static_assert(stateWords % lanes == 0);
  const auto renew = [&](Index i, Index far) __attribute__((always_inline)) {
    const Words following = Words::load(state + i + 1);
    const Words joined = (Words::load(state + i) & 0x80000000U) | (following & 0x7fffffffU);
    const Words plain = Words::load(state + far) ^ (joined >> 1);
    select((following & 1U) == 0U, plain, plain ^ 0x9908b0dfU).store(state + i);
  };
  renew(0, farOffset);
  Words::load(state).store(state + stateWords);
  for (Index i = lanes; i < firstWrapped; i += lanes) renew(i, i + farOffset);
  for (Index i = firstWrapped; i < stateWords; i += lanes) renew(i, i + farOffset - stateWords);
}

template <class Word>
RK_INLINE void temper(uint32_t*& words, const Word* state, Index count) {
  if (!words) return;
  uint32_t* const to = words;
#pragma omp simd
  for (Index i = 0; i < count; ++i) to[i] = tempered(uint32_t(state[i]));
  words += count;
}

void read(THGenerator& generator, uint32_t* words, Index count) {
  const Index ready = smaller(count, wordsReady(generator));
  if (ready > 0) temper(words, generator.state + generator.next, ready);
  generator.left -= int(ready);
  generator.next += ready;
  count -= ready;
  if (count == 0) return;

  // The generator keeps each word in a long, which would halve the lanes.
  alignas(vectorBytes) uint32_t state[stateWords + Words::lanes];
#pragma omp simd
  for (Index i = 0; i < stateWords; ++i) state[i] = uint32_t(generator.state[i]);
  Index used = 0;
  for (; count > 0; count -= used) {
    twist(state);
    used = smaller(count, stateWords);
    temper(words, state, used);
  }
#pragma omp simd
  for (Index i = 0; i < stateWords; ++i) generator.state[i] = state[i];
  generator.next = used;
  generator.left = int(stateWords + 1 - used);
}

// Puts the word at the bottom of a double whose last bit is worth wordToUnit.
RK_INLINE Doubles unitsOf(Vec<uint64_t> word) {
  constexpr double base = 0x1p52 * wordToUnit;
  return bitCast<double>(word | __builtin_bit_cast(uint64_t, base)) - base;
}

template <class T>
RK_INLINE void storeAs(T* to, Doubles values, Index count) {
  if constexpr (std::is_same_v<T, double>) {
    count >= Doubles::lanes ? values.store(to) : values.store(to, count);
  } else {
    using Narrow [[gnu::vector_size(vectorBytes / 2)]] = float;
    const Narrow narrow = __builtin_convertvector(values.raw, Narrow);
    if (count >= Doubles::lanes) return void(__builtin_memcpy(to, &narrow, sizeof narrow));
    for (Index i = 0; i < count; ++i) to[i] = narrow[i];
  }
}

// Both loops read whole vectors of words, for which the driver's buffer has room.
template <class T, class Formula>
RK_INLINE void makeSingles(T* values, const uint32_t* words, Index count, const Formula& formula) {
  for (Index i = 0; i < count; i += Doubles::lanes) {
    const Words spread = shuffle([](int k) { return k % 2 ? Words::lanes : k / 2; }, Words::load(words + i), Words(0));
    storeAs(values + i, formula(unitsOf(bitCast<uint64_t>(spread))), count - i);
  }
}

template <class T>
void makePairs(const Distribution d, T* values, const uint32_t* words, Index count) {
  constexpr int lanes = Doubles::lanes;
  for (Index i = 0; i < count; i += Words::lanes) {
    const auto pairs = bitCast<uint64_t>(Words::load(words + i));
    const CirclePoint<double> point(unitsOf(pairs & 0xffffffffU));
    const Doubles radius = ops::normalRadius(unitsOf(pairs >> 32));
    const Doubles first = ops::normalValue(d, radius, point.cosine);
    const Doubles second = ops::normalValue(d, radius, point.sine);
    storeAs(values + i, shuffle([](int k) { return k % 2 * lanes + k / 2; }, first, second), count - i);
    if (count - i <= lanes) break;
    const Doubles upper = shuffle([](int k) { return k % 2 * lanes + (lanes + k) / 2; }, first, second);
    storeAs(values + i + lanes, upper, count - i - lanes);
  }
}

template <class T>
void makeTrials(const Distribution& d, T* values, const uint32_t* words, Index count) {
  const uint32_t lastSuccess = d.a < 1 ? uint32_t(d.a / wordToUnit) : ~0U;
  const auto success = elementCast<T>(d.b);
#pragma omp simd
  for (Index i = 0; i < count; ++i) values[i] = words[i] <= lastSuccess ? success : T(0);
}

void makeIntegers(const Distribution d, long* values, const uint32_t* words, Index count) {
  const auto divisor = double(d.range);
#pragma omp simd
  for (Index i = 0; i < count; ++i) {
    const auto quotient = uint32_t(words[i] / divisor);  // exact, and unlike an integer division it vectorises
    values[i] = d.first + (words[i] - quotient * uint32_t(d.range));
  }
}

template <class T>
[[gnu::flatten]] void makeReals(const Distribution d, T* values, const uint32_t* words, Index count) {
  using Kind = Distribution::Kind;
  switch (d.kind) {
    case Kind::Bernoulli: return makeTrials(d, values, words, count);
    case Kind::Uniform: return makeSingles(values, words, count, [&](Doubles u) { return ops::uniformValue(d, u); });
    case Kind::Cauchy: return makeSingles(values, words, count, [&](Doubles u) { return ops::cauchyValue(d, u); });
    case Kind::Exponential:
      return makeSingles(values, words, count, [&](Doubles u) { return ops::exponentialValue(d, u); });
    case Kind::Geometric: {  // on the C library's logarithm, since a last bit can change a whole number
      const double logOfP = __builtin_log(d.a);
      for (Index i = 0; i < count; ++i) values[i] = T(ops::geometricValue(logOfP, unitOf<double>(words[i])));
      return;
    }
    default: return makePairs(d, values, words, count);
  }
}

void transform(const Distribution& from, ElementType type, void* values, const uint32_t* words, Index count) {
  switch (type) {
    case ElementType::Long: return makeIntegers(from, static_cast<long*>(values), words, count);
    case ElementType::Byte: return makeTrials(from, static_cast<unsigned char*>(values), words, count);
    case ElementType::Float: return makeReals(from, static_cast<float*>(values), words, count);
    default: return makeReals(from, static_cast<double*>(values), words, count);
  }
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class... None>
const Twister TwisterKernels<isa, None...>::entry{RK_ISA::read, RK_ISA::transform};
template struct TwisterKernels<RK_ISA::thisIsa>;

}  // namespace rk::cpu
