#include "TH/cpu/sampling.hpp"

#include <bit>
#include <numeric>

#include "TH/cpu/parallel.hpp"
#include "generic/engines/sampling.hpp"
#include "generic/ops/sampling.hpp"

namespace rk::cpu {
namespace {

// In additions, for parallelFor.
constexpr Index searchCost = 128;

template <class T>
T* valuesOf(const Operand& operand) {
  return reinterpret_cast<T*>(operand.data);
}

// Returns the total, and writes the running totals if there is a place for them.
double checkedTotal(const double* weights, Index count, int argument, double* running = nullptr) {
  double total = 0;
  bool negative = false;
  for (Index i = 0; i < count; ++i) {
    negative |= weights[i] < 0;
    total += weights[i];
    if (running) running[i] = total;
  }
  requireWeights(total, negative, argument);
  return total;
}

void pickWithReplacement(std::span<long> picks, const double* units, const double* weights, Index categories) {
  const Scratch<Cpu> memory({}, categories * Index{sizeof(double)});
  auto* running = memory.get<double>();
  const double total = checkedTotal(weights, categories, 2, running);
  parallelFor(Index(picks.size()), searchCost, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const double mass = ops::massOf(units[i], total);
      Index first = 0;  // a binary search without branches, which would be mispredicted half the time
      for (Index span = categories; span > 1; span -= span / 2) {
        first += span / 2 & -Index{running[first + span / 2 - 1] < mass};
      }
      picks[i] = first;
    }
  });
}

// Node n of the tree is the sum of nodes 2n and 2n + 1. Sums are redone after each pick, not
// subtracted from, so that what has been taken has no weight at all.
void pickWithoutReplacement(std::span<long> picks, const double* units, const double* weights, Index categories) {
  checkedTotal(weights, categories, 2);
  const auto leaves = Index(std::bit_ceil(size_t(categories)));
  const Scratch<Cpu> memory({}, 2 * leaves * Index{sizeof(double)});
  auto* tree = memory.get<double>();
  std::fill(std::copy_n(weights, categories, tree + leaves), tree + 2 * leaves, 0);
  for (Index node = leaves - 1; node > 0; --node) tree[node] = tree[2 * node] + tree[2 * node + 1];
  for (long& pick : picks) {
    requireCategoriesLeft(tree[1] > 0);
    double mass = ops::massOf(*units++, tree[1]);
    Index node = 1;
    while (node < leaves) {
      node *= 2;
      if (tree[node] < mass && tree[node + 1] > 0) mass -= tree[node++];
    }
    pick = node - leaves;
    tree[node] = 0;
    while (node /= 2) tree[node] = tree[2 * node] + tree[2 * node + 1];
  }
}

}  // namespace

void runPermutation(Device, THGenerator& generator, const Operand& indices) {
  constexpr Index batchSize = 2048;
  const Index count = indices.count();
  long* order = valuesOf<long>(indices);
  std::iota(order, order + count, 0L);
  uint32_t words[batchSize];
  for (Index first = 0; first < count - 1; first += batchSize) {
    const Index batch = smaller(batchSize, count - 1 - first);
    readWords(generator, words, batch);
    for (Index i = 0; i < batch; ++i) {  // apart from the swaps, so that their cache misses overlap
      const Index choices = count - first - i;
      if (choices <= words[i]) words[i] %= uint32_t(choices);
    }
    for (Index i = 0; i < batch; ++i) std::swap(order[first + i], order[first + i + words[i]]);
  }
}

void runMultinomial(Device, const Operand& picks, const Operand& weights, const Operand& units, bool withReplacement) {
  const Index categories = weights.shape().back();
  const Index samples = picks.shape().back();
  const auto pick = withReplacement ? pickWithReplacement : pickWithoutReplacement;
  parallelFor(weights.count() / categories, 8 * categories + searchCost * samples, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      pick({valuesOf<long>(picks) + row * samples, size_t(samples)}, valuesOf<double>(units) + row * samples,
           valuesOf<double>(weights) + row * categories, categories);
    }
  });
}

void runAliasSetup(Device, const Operand& aliases, const Operand& thresholds, const Operand& weights) {
  const Index count = weights.count();
  const double total = checkedTotal(valuesOf<double>(weights), count, 1);
  auto* alias = valuesOf<long>(aliases);
  auto* share = valuesOf<double>(thresholds);

  // Two stacks, growing towards each other: slots with less than their share, and the others.
  const Scratch<Cpu> memory({}, count * Index{sizeof(long)});
  long* const bottom = memory.get<long>();
  long* const top = bottom + count;
  long* poor = bottom;
  long* rich = top;
  const auto classify = [&](long slot) { (share[slot] < 1 ? *poor++ : *--rich) = slot; };
  for (long slot = 0; slot < count; ++slot) {
    alias[slot] = slot;
    share[slot] = valuesOf<double>(weights)[slot] / total * double(count);
    classify(slot);
  }
  while (poor != bottom && rich != top) {
    const long taker = *--poor;
    const long giver = *rich++;
    alias[taker] = giver;
    share[giver] -= 1 - share[taker];
    classify(giver);
  }
  for (long slot = 0; slot < count; ++slot) {
    if (alias[slot] == slot) share[slot] = 1;  // it is, but for rounding
  }
}

void runAliasDraw(Device, const Operand& picks, const Operand& aliases, const Operand& thresholds,
                  const Operand& units) {
  const Index slots = aliases.count();
  const double* unit = valuesOf<double>(units);
  parallelFor(picks.count(), 16, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const long pick = ops::aliasPick(valuesOf<long>(aliases), valuesOf<double>(thresholds), slots, unit + 2 * i);
      requireAlias(pick, slots);
      valuesOf<long>(picks)[i] = pick;
    }
  });
}

}  // namespace rk::cpu
