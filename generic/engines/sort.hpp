// The sort engine. It finds positions along one dimension, counted from zero; gather() then fetches the values.
// The order is that of generic/ops/order.hpp, and equal values keep their order in either direction.
// `positions` is a Long view that overlaps nothing, of the source's shape but for that dimension.
//
// A device supplies runRanking(device, ranking, positions, source, dimension).
#pragma once

#include "generic/core/view.hpp"

namespace rk {

struct Ranking {
  enum class Kind {
    Leading,  // the first elements in order, as many as `positions` has room for
    Single,   // the element that has `rank` others before it
    Mode,     // the last occurrence of the commonest value, or of the first in order of several
  };

  Kind kind;
  bool descending = false;
  Index rank = 0;
};

template <class D>
void findRanked(const Ranking& ranking, const View<D>& positions, const View<D>& source, int dimension) {
  runRanking(source.device, ranking, positions, source, dimension);
}

}  // namespace rk
