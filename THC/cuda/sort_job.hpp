// What the sort driver and its kernels agree on.
#pragma once

#include "THC/cuda/device.hpp"
#include "THC/cuda/divisor.hpp"

namespace rk::cuda {

// Contiguous lines of values. Each value has a key of as many bits as itself, which rises in the order wanted.
struct KeyedLines {
  const std::byte* values;
  ElementType type;
  bool descending;
  Index lines;
  Divisor length;

  RK_INLINE Index count() const { return lines * length.value(); }
};

// A word holds, from the top, a line's number, some bits of a key, and the place in the line that the key came from.
// So one sort of words, by all but their places, orders every line at once.
struct WordFormat {
  static constexpr int bits = 63;

  int keyBits;
  int placeBits;

  RK_INLINE Index placeMask() const { return (Index{1} << placeBits) - 1; }
  RK_INLINE Index placeOf(Index word) const { return word & placeMask(); }
  RK_INLINE Index keyOf(Index word) const { return (word >> placeBits) & ((Index{1} << keyBits) - 1); }
};

// Writes words with the keys' bits from `firstBit` on. Unless that is zero, the words keep the places that they hold.
void packWords(Device, const KeyedLines& keys, Index* words, WordFormat format, int firstBit);

// Stable sorts of words by their bits from `firstBit` on. Each leaves the result in `words`, which it may swap with
// `spare`. Counting takes one launch, but time that grows with the square of the length.
void sortByCounting(Device, Index*& words, Index*& spare, const KeyedLines& keys, int firstBit);
void sortByRadix(Device, Index*& words, Index*& spare, Index count, int firstBit, int endBit);

// Cuts each line into even pieces, and writes the places of the first `wanted` values of each, in order.
void findLeading(Device, const KeyedLines& keys, Index* places, Index pieces, Index wanted);

// Given each line's places in order, writes how many equal values come just before each.
void measureRuns(Device, const KeyedLines& keys, const Index* places, Index* runs);

}  // namespace rk::cuda
