// What the map driver and its kernels agree on.
#pragma once

#include "THC/cuda/loops.hpp"

namespace rk::cuda {

struct MapJob {
  Loops loops;
  Port port[maxOperands];  // the result first
  Index threads;           // fewer than the packs only where the result overlaps itself
  int choice;              // the op's place in the kernel's list
  FunctorBytes op;
};

// How many elements of a stored type a thread takes.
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
