// What the map driver and its kernels agree on.
#pragma once

#include "THC/cuda/loops.hpp"

namespace rk::cuda {

// The order in which threads take packs. Within a band of rows they go down and then across, so that a warp reads
// whole sectors of an operand that is transposed.
struct Bands {
  Index packs = 0;  // in whole bands; the rest keep their order
  Index packsPerRow;
  Divisor packsPerBand;
  int rowShift;  // a band has this power of two rows

  RK_INLINE Index packOf(Index turn) const {
    if (turn >= packs) return turn;
    const Index within = packsPerBand.peel(turn);
    return ((turn << rowShift) + (within & ((1 << rowShift) - 1))) * packsPerRow + (within >> rowShift);
  }
};

struct MapJob {
  // Every tensor is a row of aligned packs of one type, two for each thread. Such a job needs no loops.
  bool isFlat;
  Loops loops;
  Bands bands;
  Port port[maxOperands];  // the result first
  Index threads;           // otherwise as many as the packs, or fewer where the result overlaps itself
  int choice;              // the op's place in the kernel's list
  FunctorBytes op;
};

// How many elements of a stored type a pack has.
constexpr int mapLanes(ElementType stored) { return int(smaller(16 / sizeOf(stored), 8)); }

struct MapEntry {
  void (*start)(Device, const MapJob&);
  void (*startOnHalves)(Device, const MapJob&);  // null unless the op computes in float
  int choice;
};

// Defined, and filled in as its library loads, by the list that names the op. An undefined reference to it means
// that no list does.
template <class Op, int inputs>
__attribute__((used)) MapEntry& mapEntry();

}  // namespace rk::cuda
