#include "THC/cuda/teams.hpp"

#include <bit>

namespace rk::cuda {
namespace {

constexpr Index threadsToFillCard = Index{1} << 19;
constexpr Index threadsPerWarp = 32;
// A second launch pays only if each thread of the first has this many packs.
constexpr Index packsWorthSplitting = 2;
constexpr Index mostPacksUnsplit = 8;

}  // namespace

// Teams grow while the card has room for them. Threads that lie side by side must read side by side.
RK_SHARED Teams::Teams(Index lines, Index packsEach, bool areAdjacent) : shift_(0), areAdjacent_(areAdjacent) {
  const Index largest = areAdjacent ? threads : threads / smaller(Index(std::bit_ceil(size_t(lines))), threadsPerWarp);
  const auto mayGrow = [&](Index team) {
    const bool readsApart = areAdjacent && (team < 4 || team * mostPacksUnsplit < packsEach);
    return team < smaller(largest, packsEach) && (readsApart || lines * team < threadsToFillCard);
  };
  while (mayGrow(size())) ++shift_;
}

Index Teams::piecesFor(Index lines, Index packsEach) const {
  const Index packsPerThread = packsEach >> shift_;
  if (packsPerThread <= mostPacksUnsplit) return 1;
  return larger(1, smaller(packsPerThread / packsWorthSplitting, threadsToFillCard / (lines << shift_)));
}

}  // namespace rk::cuda
