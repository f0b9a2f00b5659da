// What the map driver and its kernels agree on.
#pragma once

#include "TH/cpu/isa.hpp"

namespace rk::cpu {

// Contiguous values of the op's own type.
struct Strip {
  void* result;
  const void* input[maxOperands];
  // False for an input that repeats; it then points at one whole vector of its value.
  bool advances[maxOperands];
  Index count;
};

using StripFunction = void (*)(const void* op, const Strip& strip);

template <Isa isa, class... OpAndInputCount>
struct MapKernelFor;

template <Isa isa, class Op, int inputs>
struct MapKernelFor<isa, Op, Count<inputs>> {
  static void entry(const void* op, const Strip& strip);
};

}  // namespace rk::cpu
