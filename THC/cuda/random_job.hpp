// What the random driver and its kernels agree on.
#pragma once

#include "THC/cuda/loops.hpp"
#include "generic/ops/distributions.hpp"

namespace rk::cuda {

// A thread makes one block of Philox, 128 bits, and from it two or four values.
struct DrawJob {
  Distribution from;
  Port result;
  Index count;
  uint64_t seed;
  uint64_t firstBlock;

  // Whether 32 bits are enough for a value.
  bool isNarrow() const {
    using Kind = Distribution::Kind;
    return result.type != ElementType::Double &&
           (from.isPaired() || from.kind == Kind::Uniform || from.kind == Kind::Bernoulli);
  }
  Index blocks() const { return ceilDiv(count, isNarrow() ? 4 : 2); }
};

void startDraw(Device, const DrawJob& job);

// Each row has `categories` weights, and `samples` uniform draws.
struct Lottery {
  const double* weights;
  const double* units;
  Index rows;
  Divisor categories;
  Divisor samples;
};

// Picks with replacement, given the running totals of the weights.
void startSearching(Device, const Lottery& lottery, const double* running, Index* picks);
// Gives each category a random score, such that the highest are picks without replacement.
void startScoring(Device, const Lottery& lottery, double* scores);
void startAliasDraw(Device, Index* picks, Index count, const Index* aliases, const double* thresholds, Index slots,
                    const double* units);

}  // namespace rk::cuda
