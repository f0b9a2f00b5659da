// Lines are first made contiguous, along the last dimension.
#include "THC/cuda/sort.hpp"

#include "THC/cuda/gather.hpp"
#include "THC/cuda/sorted_words.hpp"
#include "generic/engines/dense.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cuda {
namespace {

using Values = View<Device>;

// Picking values one at a time beats sorting when they are few, and a small share of a line that is not short.
bool areFew(Index wanted, Index length) { return wanted <= 128 && length > larger(256, 32 * wanted); }

// Writes the places of the values of each line from the given rank on, as many as there is room for.
void sortLines(const Values& places, const Values& values, bool descending, Index rank) {
  const int last = values.rank() - 1;
  const SortedWords sorted(values.device, keyedLines(values, descending), int(8 * sizeOf(values.type)));
  const Values words(values.device, ElementType::Long, sorted.words(), values.shape);
  map(ops::BitAnd<long>{}, places, words.narrow(last, rank, places.size(last)), sorted.format().placeMask());
}

// Too few lines to fill the card are cut into pieces, whose leading values then compete.
void pickLeading(const Values& places, const Values& values, bool descending) {
  constexpr Index blocksToFillCard = 1024;
  constexpr Index shortestPiece = 16384;
  const Device device = values.device;
  const int last = values.rank() - 1;
  const Index wanted = places.size(last);
  if (!areFew(wanted, values.size(last))) return sortLines(places, values, descending, 0);
  const KeyedLines keys = keyedLines(values, descending);
  const Index pieces = smaller(blocksToFillCard / keys.lines, values.size(last) / shortestPiece);
  const auto findInto = [&](const Values& dense) {
    findLeading(device, keys, reinterpret_cast<Index*>(dense.data), dense.size(last) / wanted, wanted);
  };
  if (pieces <= 2) return writeDense(places, findInto);

  const Temp<Device> candidates(device, ElementType::Long, values.shape.with(last, pieces * wanted));
  const Temp<Device> candidateValues(device, values.type, candidates.shape);
  const Temp<Device> winners(device, ElementType::Long, places.shape);
  findInto(candidates);
  gather<Device>(candidateValues, values, last, candidates, 0);
  pickLeading(winners, candidateValues, descending);
  gather<Device>(places, candidates, last, winners, 0);
}

void findModes(const Values& places, const Values& values) {
  const Device device = values.device;
  const Temp<Device> order(device, ElementType::Long, values.shape);
  sortLines(order, values, false, 0);
  const Temp<Device> runs(device, ElementType::Long, values.shape);
  const Temp<Device> longest(device, ElementType::Long, places.shape);
  const Temp<Device> ends(device, ElementType::Long, places.shape);
  measureRuns(device, keyedLines(values, false), reinterpret_cast<Index*>(order.data),
              reinterpret_cast<Index*>(runs.data));
  reduce(ops::ArgMax<long>{}, {longest, ends}, runs);
  gather<Device>(places, order, values.rank() - 1, ends, 0);
}

}  // namespace

void runRanking(Device device, const Ranking& ranking, const Operand& positions, const Operand& source, int dimension) {
  const Temp<Device> values = contiguous(movedLast({device, source}, dimension));
  const Values places = movedLast({device, positions}, dimension);
  switch (ranking.kind) {
    case Ranking::Kind::Leading: return pickLeading(places, values, ranking.descending);
    case Ranking::Kind::Single: return sortLines(places, values, ranking.descending, ranking.rank);
    case Ranking::Kind::Mode: return findModes(places, values);
  }
}

}  // namespace rk::cuda
