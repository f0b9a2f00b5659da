#include "THC/cuda/launch.cuh"
#include "THC/cuda/packs.cuh"
#include "THC/cuda/random_job.hpp"
#include "THC/cuda/words.cuh"
#include "generic/ops/sampling.hpp"

#include <curand_philox4x32_x.h>

namespace rk::cuda {
namespace {

using Kind = Distribution::Kind;

__device__ Pack<uint32_t, 4> philox(uint64_t seed, uint64_t block) {
  const uint4 words =
      curand_Philox4x32_10({uint32_t(block), uint32_t(block >> 32), 0, 0}, {uint32_t(seed), uint32_t(seed >> 32)});
  return {{words.x, words.y, words.z, words.w}};
}

__device__ uint64_t longWord(const Pack<uint32_t, 4>& words, int half) {
  return uint64_t{words.lane[2 * half]} << 32 | words.lane[2 * half + 1];
}

// In [0, 1).
__device__ double unitOf(uint32_t word) { return word * 0x1p-32; }
__device__ double unitOf(uint64_t word) { return double(word >> 11) * 0x1p-53; }

// Two values of a paired distribution. A float's radius comes from a draw in (0, 1], which keeps its digits in the
// tail.
__device__ Pack<float, 2> pairOf(const Distribution& from, uint32_t first, uint32_t second) {
  const float radius = ops::radiusWithTail(float(first) * 0x1p-32F + 0x1p-33F);
  const float angle = float(int32_t(second)) * float(ops::pi * 0x1p-31);
#ifdef __CUDA_ARCH__
  const float cosine = __cosf(angle), sine = __sinf(angle);  // which are accurate within half a turn of zero
#else
  const float cosine = std::cos(angle), sine = std::sin(angle);
#endif
  return {{ops::normalValue(from, radius, cosine), ops::normalValue(from, radius, sine)}};
}

__device__ Pack<double, 2> pairOf(const Distribution& from, uint64_t first, uint64_t second) {
  const double radius = ops::normalRadius(unitOf(first));
  const double angle = 2 * ops::pi * unitOf(second);
  return {{ops::normalValue(from, radius, ops::cos(angle)), ops::normalValue(from, radius, ops::sin(angle))}};
}

__device__ double plainValue(const Distribution& from, double unit) {
  return from.kind == Kind::Uniform ? ops::uniformValue(from, unit) : unit < from.a ? from.b : 0;
}

__attribute__((noinline)) __device__ double anyValue(const Distribution& from, double unit) {
  switch (from.kind) {
    case Kind::Geometric: return ops::geometricValue(ops::log(from.a), unit);
    case Kind::Exponential: return ops::exponentialValue(from, unit);
    case Kind::Cauchy: return ops::cauchyValue(from, unit);
    default: return plainValue(from, unit);
  }
}

struct NarrowDraw {
  DrawJob job;

  __device__ void operator()(Index block) const {
    const Pack<uint32_t, 4> words = philox(job.seed, job.firstBlock + block);
    Pack<float, 4> values;
    if (job.from.isPaired()) {
      const Pack<float, 2> low = pairOf(job.from, words.lane[0], words.lane[1]);
      const Pack<float, 2> high = pairOf(job.from, words.lane[2], words.lane[3]);
      values = {{low.lane[0], low.lane[1], high.lane[0], high.lane[1]}};
    } else {
#pragma unroll
      for (int l = 0; l < 4; ++l) values.lane[l] = float(plainValue(job.from, unitOf(words.lane[l])));
    }
    write<float, Half, unsigned char>(job.result, 4 * block, int(smaller(4, job.count - 4 * block)), values);
  }
};

struct WideDraw {
  DrawJob job;

  __device__ void operator()(Index block) const {
    const Pack<uint32_t, 4> words = philox(job.seed, job.firstBlock + block);
    const uint64_t first = longWord(words, 0);
    const uint64_t second = longWord(words, 1);
    const Distribution& from = job.from;
    const int width = int(smaller(2, job.count - 2 * block));
    if (from.kind == Kind::Integer) {
      const Pack<long, 2> values{{long(from.first + first % from.range), long(from.first + second % from.range)}};
      return write<long>(job.result, 2 * block, width, values);
    }
    write<double>(job.result, 2 * block, width,
                  from.isPaired() ? pairOf(from, first, second)
                                  : Pack<double, 2>{{anyValue(from, unitOf(first)), anyValue(from, unitOf(second))}});
  }
};

}  // namespace

void startDraw(Device device, const DrawJob& job) {
  job.isNarrow() ? launch(device, job.blocks(), NarrowDraw{job}) : launch(device, job.blocks(), WideDraw{job});
}

void startSearching(Device device, const Lottery& lottery, const double* running, Index* picks) {
  launch(device, lottery.rows * lottery.samples.value(), [=] __device__(Index i) {
    const Index first = lottery.samples.quotient(i) * lottery.categories.value();
    const Index last = first + lottery.categories.value() - 1;
    const double mass = ops::massOf(lottery.units[i], running[last]);
    Index pick = firstWhere(first, last, [&](Index category) { return running[category] >= mass; });
    // Totals that were added in another order can rise by a rounding at a category of no weight.
    while (pick > first && lottery.weights[pick] == 0) --pick;
    picks[i] = pick - first;
  });
}

// Each category gets an exponential waiting time at the rate of its weight. A row's first draw seeds its times.
void startScoring(Device device, const Lottery& lottery, double* scores) {
  launch(device, lottery.rows * lottery.categories.value(), [=] __device__(Index i) {
    const double seed = lottery.units[lottery.categories.quotient(i) * lottery.samples.value()];
    const double aboveZero = unitOf(longWord(philox(__builtin_bit_cast(uint64_t, seed), i), 0) | 1 << 11);
    scores[i] = ops::log(lottery.weights[i]) - ops::log(-ops::log(aboveZero));
  });
}

void startAliasDraw(Device device, Index* picks, Index count, const Index* aliases, const double* thresholds,
                    Index slots, const double* units) {
  launch(device, count,
         [=] __device__(Index i) { picks[i] = ops::aliasPick(aliases, thresholds, slots, units + 2 * i); });
}

}  // namespace rk::cuda
