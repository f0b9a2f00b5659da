// The CPU's groups engine.
#pragma once

#include "TH/cpu/map.hpp"
#include "THNN/cpu/group_kernel.hpp"
#include "generic/engines/groups.hpp"

namespace rk::cpu {

struct GroupKernel {
  GroupFunction function;
  const void* op;
  ElementType type;
  int cost;
};

// An undefined reference to GroupKernelFor means that the program is missing from the lists in a kernel file.
template <template <class> class Op, class T>
GroupKernel groupKernel(Device, const Op<T>& op, ElementType /*stored*/) {
  return {dispatch<GroupKernelFor, Op<T>, Count<Op<T>::inputs>>(), &op, typeOf<T>, costOf<Op<T>>()};
}

void runGroups(Device, const GroupKernel& kernel, const GroupJob& job);

}  // namespace rk::cpu
