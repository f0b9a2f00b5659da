// The map engine on CUDA. Its kernels are in map_kernel.cuh.
#pragma once

#include "THC/cuda/copy.hpp"
#include "THC/cuda/map_job.hpp"
#include "generic/engines/map.hpp"

namespace rk::cuda {

struct MapKernel {
  const MapEntry& entry;
  FunctorBytes op;
  ElementType type;
};

template <int inputs, template <class> class Op, class T>
MapKernel mapKernel(Device, const Op<T>& op) {
  return {mapEntry<Op<T>, inputs>(), FunctorBytes(op), typeOf<T>};
}

RK_SHARED void runMap(Device, const MapKernel& kernel, const LoopPlan& plan);

}  // namespace rk::cuda
