// Sorting and selecting among keys, whatever values they stand for.
#pragma once

#include "TH/cpu/sort_kernel.hpp"

namespace rk::cpu {

// Writes the positions of the keys, in their stable order. Long lists use every thread.
void orderKeys(Key* positions, const Key* keys, Index count);

// The key that has `rank` others before it. `spare` has room for `count` keys.
Key keyOfRank(const Key* keys, Index count, Index rank, Key* spare);

}  // namespace rk::cpu
