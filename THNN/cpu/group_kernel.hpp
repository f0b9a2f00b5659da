// What the groups driver and its kernels agree on.
#pragma once

#include "TH/cpu/isa.hpp"
#include "generic/engines/group_job.hpp"

namespace rk::cpu {

// Runs the program on the groups from `begin` up to `end`, counted through all planes.
using GroupFunction = void (*)(const void* op, const GroupJob& job, Index begin, Index end);

template <Isa isa, class... OpAndInputCount>
struct GroupKernelFor;

template <Isa isa, class Op, int inputs>
struct GroupKernelFor<isa, Op, Count<inputs>> {
  static void entry(const void* op, const GroupJob& job, Index begin, Index end);
};

}  // namespace rk::cpu
