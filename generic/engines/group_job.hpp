// What the groups engine hands to a device's kernels.
#pragma once

#include "generic/core/config.hpp"

namespace rk {

// A row-major block of four dimensions. The first and third tell groups apart, and the others run through one.
struct GroupShape {
  Index planes;
  Index runs;
  Index groups;  // in each plane
  Index length;  // of each run

  // A lone group in each plane is one long run.
  RK_INLINE GroupShape simplified() const { return groups == 1 ? GroupShape{1, 1, planes, runs * length} : *this; }
};

// Contiguous operands of the program's own type. Those that are left out are null.
struct GroupJob {
  static constexpr int mostInputs = 2;
  static constexpr int mostValues = 6;

  GroupShape shape;
  void* result = nullptr;
  const void* input[mostInputs] = {};
  void* value[mostValues] = {};
};

}  // namespace rk
