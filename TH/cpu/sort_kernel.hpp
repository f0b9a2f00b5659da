// What the sort driver and its kernels agree on.
#pragma once

#include <cstdint>

#include "TH/cpu/isa.hpp"
#include "generic/core/element.hpp"

namespace rk::cpu {

// Stands for a value of any type. Whichever way values are sorted, their keys ascend.
using Key = uint64_t;

struct KeyRange {
  Key least, greatest;
};

// Sorting by counting costs the square of the length, but has no branches and no set-up.
inline constexpr Index longestCountingSort = 32;

struct SortFunctions {
  // Both read contiguous values. The second writes only the least key of each whole block.
  void (*encode)(Key* keys, ElementType type, const void* values, Index count, bool descending);
  void (*encodeBlocks)(Key* keys, ElementType type, const void* values, Index blocks, Index blockLength,
                       bool descending);
  KeyRange (*rangeOf)(const Key* keys, Index count);
  // Word i becomes (keys[i] - least) >> dropped, followed by `positionBits` bits that hold first + i.
  void (*pack)(Key* words, const Key* keys, Index first, Index count, Key least, int dropped, int positionBits);
  Index (*countBelow)(const Key* keys, Index count, Key bound);
  // Writes the positions of at most longestCountingSort keys, in their stable order.
  void (*orderFew)(Key* positions, const Key* keys, Index count);
};

template <Isa isa, class...>
struct SortKernels {
  static const SortFunctions entry;
};

}  // namespace rk::cpu
