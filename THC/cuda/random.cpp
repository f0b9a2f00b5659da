#include "THC/cuda/random.hpp"

#include "TH/cpu/sampling.hpp"
#include "THC/cuda/random_job.hpp"
#include "THC/cuda/reduce.hpp"
#include "THC/cuda/scan.hpp"
#include "THC/cuda/sort.hpp"
#include "THC/runtime/generators.hpp"
#include "generic/engines/sampling.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cuda {
namespace {

using Values = View<Device>;

template <class T>
T* valuesOf(const Operand& operand) {
  return reinterpret_cast<T*>(operand.data);
}

void requireRows(const Values& weights, const Values& totals) {
  const bool anyIsNegative = reduceAll(ops::Least<double>{}, weights)[0] < 0;
  const auto bounds = reduceAll(ops::Bounds<double>{}, totals);
  for (const double total : {bounds[1], bounds[0]}) requireWeights(total, anyIsNegative, 2);
}

void pickWithReplacement(const Values& picks, const Values& weights, const Lottery& lottery) {
  const Temp<Device> running(weights.device, ElementType::Double, weights.shape);
  scan<Device>(ops::Running::Sum, running, weights, 1);
  requireRows(weights, running.select(1, weights.size(1) - 1));
  startSearching(weights.device, lottery, valuesOf<double>(running), valuesOf<Index>(picks));
}

void pickWithoutReplacement(const Values& picks, const Values& weights, const Lottery& lottery) {
  const Temp<Device> perRow(weights.device, ElementType::Double, {lottery.rows, 1});
  reduce(ops::Sum<double>{}, {perRow}, weights);
  requireRows(weights, perRow);
  reduce(ops::HammingDistance<double>{}, {perRow}, weights, 0.0);
  requireCategoriesLeft(reduceAll(ops::Least<double>{}, perRow)[0] >= double(picks.size(1)));
  const Temp<Device> scores(weights.device, ElementType::Double, weights.shape);
  startScoring(weights.device, lottery, valuesOf<double>(scores));
  findRanked<Device>({Ranking::Kind::Leading, true}, picks, scores, 1);
}

}  // namespace

void runDraw(Device device, THCRNGState& generators, const Distribution& from, const Operand& result) {
  Generator& generator = currentGenerator(generators);
  DrawJob job{from, Port(result.data, result.type), result.count(), generator.initial_seed, 0};
  job.firstBlock = reserveBlocks(generator, job.blocks());
  startDraw(device, job);
}

void runMultinomial(Device device, const Operand& picks, const Operand& weights, const Operand& units,
                    bool withReplacement) {
  const Index categories = weights.shape().back();
  const Index samples = picks.shape().back();
  const Index rows = weights.count() / categories;
  const Lottery lottery{valuesOf<double>(weights), valuesOf<double>(units), rows, Divisor(categories),
                        Divisor(samples)};
  (withReplacement ? pickWithReplacement : pickWithoutReplacement)(
      Values(device, picks).reshape({rows, samples}), Values(device, weights).reshape({rows, categories}), lottery);
}

// Building the table is sequential, so the host does it.
void runAliasSetup(Device device, const Operand& aliases, const Operand& thresholds, const Operand& weights) {
  const auto twinOf = [](const Operand& operand) { return Temp<Cpu>({}, operand.type, operand.shape()); };
  const Temp<Cpu> hostAliases = twinOf(aliases);
  const Temp<Cpu> hostThresholds = twinOf(thresholds);
  const Temp<Cpu> hostWeights = twinOf(weights);
  const Index bytes = weights.count() * Index{sizeof(double)};
  copyToHost(device, hostWeights.data, weights.data, bytes);
  cpu::runAliasSetup({}, hostAliases, hostThresholds, hostWeights);
  copyToDevice(device, aliases.data, hostAliases.data, bytes);
  copyToDevice(device, thresholds.data, hostThresholds.data, bytes);
}

void runAliasDraw(Device device, const Operand& picks, const Operand& aliases, const Operand& thresholds,
                  const Operand& units) {
  if (picks.count() == 0) return;
  startAliasDraw(device, valuesOf<Index>(picks), picks.count(), valuesOf<Index>(aliases), valuesOf<double>(thresholds),
                 aliases.count(), valuesOf<double>(units));
  for (const Index pick : reduceAll(ops::Bounds<long>{}, Values(device, picks)).field)
    requireAlias(pick, aliases.count());
}

}  // namespace rk::cuda
