// The CPU's reduce engine.
#pragma once

#include "TH/cpu/map.hpp"
#include "TH/cpu/reduce_kernel.hpp"
#include "generic/engines/reduce.hpp"

namespace rk::cpu {

struct ReduceKernel {
  const ReduceFunctions& functions;
  const void* reducer;
  ElementType inputType;
  ElementType stateType;
  int fields;
  int cost;
};

// An undefined reference to ReduceKernelFor means that the reducer is missing from the lists in a kernel file.
template <int inputs, template <class> class Reducer, class T>
ReduceKernel reduceKernel(Device, const Reducer<T>& reducer) {
  using R = Reducer<T>;
  return {dispatch<ReduceKernelFor, R, Count<inputs>>(),
          &reducer,
          typeOf<T>,
          typeOf<typename R::Acc>,
          R::fields,
          costOf<R>()};
}

RK_SHARED void runReduce(Device, const ReduceKernel& kernel, const LoopPlan& plan, int results);

}  // namespace rk::cpu
