// What the random driver and its kernels agree on.
#pragma once

#include <cstdint>

#include "THRandom.h"
#include "TH/cpu/isa.hpp"
#include "generic/ops/distributions.hpp"

namespace rk::cpu {

inline constexpr Index stateWords = _MERSENNE_STATE_N;

// How many words come before the next twist. It stays within the state even if a loaded file was corrupt.
RK_INLINE Index wordsReady(const THGenerator& generator) {
  const bool spent = generator.left < 1 || generator.next >= stateWords;
  return spent ? 0 : smaller(generator.left - 1, stateWords - Index(generator.next));
}

template <class Word>
RK_INLINE Word tempered(Word y) {
  y = y ^ (y >> 11);
  y = y ^ ((y << 7) & 0x9d2c5680U);
  y = y ^ ((y << 15) & 0xefc60000U);
  return y ^ (y >> 18);
}

inline constexpr double wordToUnit = 0x1p-32;

// In [0, 1). A float takes the low bits of its word, so that rounding cannot make it 1.
template <class T>
RK_INLINE T unitOf(uint32_t word) {
  return std::is_same_v<T, float> ? T(int(word & 0xffffffU)) * T(0x1p-24) : T(word * wordToUnit);
}

// The type that the kernel makes values in when `wanted` ones are asked for.
RK_INLINE ElementType drawnType(Distribution::Kind kind, ElementType wanted) {
  if (kind == Distribution::Kind::Integer) return ElementType::Long;
  if (kind == Distribution::Kind::Bernoulli && wanted == ElementType::Byte) return wanted;
  return computeType(wanted) == ElementType::Float ? ElementType::Float : ElementType::Double;
}

struct Twister {
  // The next `count` words of the stream. With `words` null they are skipped, which is faster.
  void (*read)(THGenerator& generator, uint32_t* words, Index count);
  // One value of drawnType() from each word; an even count, if they come in pairs.
  void (*transform)(const Distribution& from, ElementType type, void* values, const uint32_t* words, Index count);
};

template <Isa isa, class...>
struct TwisterKernels {
  static const Twister entry;
};

}  // namespace rk::cpu
