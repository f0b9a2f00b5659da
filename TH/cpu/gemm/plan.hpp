// How a contraction is laid onto the kernels. The choice depends on shapes and strides alone, so the
// order of every sum is the same on any number of threads.
#pragma once

#include "TH/cpu/gemm/kernel.hpp"
#include "generic/engines/contract.hpp"

namespace rk::cpu {

struct GemmPlan {
  using Group = Contraction::Group;
  using Role = Contraction::Role;

  // The kernels broadcast `a` along `rows` and hold `b` in vectors along `columns`. Either factor can be either.
  Role a, b;
  const Group* rows;
  const Group* columns;

  bool byDots = false;
  bool packsA = false;
  bool packsB = false;
  bool buffersResult = false;  // because its columns are not neighbours in memory
  Index columnRun = 1;         // no segment crosses a multiple of this
  Index segments = 1;
  int tileVectors = 1;
  Index blockDepth = 1;     // in runs, when by dots
  Index blockSegments = 1;  // at most
  double cycles = 0;        // an estimate, for one item of the batch
};

const GemmKernels& gemmKernelsFor(ElementType productType);

GemmPlan planGemm(const Contraction& contraction, const GemmKernels& kernels);

// Whether the kernels can read the addend along `columns`, in segments within runs of that length.
bool addendFollows(const Contraction::Group& columns, Index run);

}  // namespace rk::cpu
