// The CPU's groups engine.
#pragma once

#include "TH/cpu/map.hpp"
#include "TH/cpu/parallel.hpp"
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
template <int inputs, template <class> class Op, class T>
GroupKernel groupKernel(Device, const Op<T>& op) {
  return {dispatch<GroupKernelFor, Op<T>, Count<inputs>>(), &op, typeOf<T>, costOf<Op<T>>()};
}

inline void runGroups(Device, const GroupKernel& kernel, const GroupJob& job) {
  const GroupShape& shape = job.shape;
  const Index count = shape.planes * shape.groups;
  // Groups that lie side by side share a vector, so threads take whole vectors of them.
  const Index bundle = shape.length == 1 ? maxVectorBytes / sizeOf(kernel.type) : 1;
  parallelFor(ceilDiv(count, bundle), bundle * shape.runs * shape.length * kernel.cost, [&](Index begin, Index end) {
    kernel.function(kernel.op, job, begin * bundle, smaller(end * bundle, count));
  });
}

}  // namespace rk::cpu
