// The CPU's random engine: one MT19937 stream, the same whether values are drawn singly or in bulk.
#pragma once

#include "TH/cpu/map.hpp"
#include "TH/cpu/random_kernel.hpp"
#include "generic/engines/random.hpp"

namespace rk::cpu {

RK_SHARED void runDraw(Device, THGenerator& generator, const Distribution& from, const Operand& result);

void readWords(THGenerator& generator, uint32_t* words, Index count);

inline uint32_t nextWord(THGenerator& generator) {
  if (wordsReady(generator) > 0) {
    --generator.left;
    return tempered(uint32_t(generator.state[generator.next++]));
  }
  uint32_t word = 0;
  readWords(generator, &word, 1);
  return word;
}

inline double nextUnit(THGenerator& generator) { return unitOf<double>(nextWord(generator)); }

// One value of a paired distribution. The generator keeps the pair for the next call.
double nextOfPair(THGenerator& generator, const Distribution& from);

void seed(THGenerator& generator, unsigned long value);
unsigned long seedFromEntropy(THGenerator& generator);
bool isValid(const THGenerator& generator);

}  // namespace rk::cpu
