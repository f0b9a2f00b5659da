// What the copy driver and its kernels agree on. Each kernel converts to the result's type.
#pragma once

#include "THC/cuda/map_job.hpp"

namespace rk::cuda {

// The map kernel that only copies, for a source of this type.
const MapEntry& copyEntry(ElementType source);

// A copy whose source is dense along another loop than its result. It goes by square tiles through shared memory, so
// that both are used in whole sectors. Operand 0 is the result and 1 the source.
struct TransposeJob {
  static constexpr int side = 32;

  LoopPlan::Loop across;  // the result's innermost loop
  LoopPlan::Loop down;    // the source's
  Divisor tilesAcross;
  Divisor tilesDown;
  Loops outer;
  std::byte* result;
  const std::byte* source;
  ElementType resultType;
};

void startTranspose(Device, ElementType source, const TransposeJob& job);

}  // namespace rk::cuda
