// The reduce engine on CUDA. Its kernels are in reduce_kernel.cuh. Work is divided by shape alone, so results are the
// same on every run.
#pragma once

#include "THC/cuda/map.hpp"
#include "THC/cuda/reduce_job.hpp"
#include "generic/engines/reduce.hpp"

namespace rk::cuda {

struct ReduceKernel {
  const ReduceEntry& entry;
  FunctorBytes reducer;
  ElementType type;
};

template <int inputs, template <class> class Reducer, class T>
ReduceKernel reduceKernel(Device, const Reducer<T>& reducer) {
  return {reduceEntry<Reducer<T>, inputs>(), FunctorBytes(reducer), typeOf<T>};
}

// Waits for the device only if the results are numbers on the host.
RK_SHARED void runReduce(Device, const ReduceKernel& kernel, const LoopPlan& plan, int results);

}  // namespace rk::cuda
