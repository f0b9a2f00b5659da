// The CPU's map engine.
#pragma once

#include "TH/cpu/device.hpp"
#include "TH/cpu/map_kernel.hpp"
#include "generic/engines/map.hpp"

namespace rk::cpu {

struct MapKernel {
  StripFunction function;  // null for a copy
  const void* op;
  ElementType type;
  int cost;
};

template <class Op>
constexpr int costOf() {
  if constexpr (requires { Op::cost; }) return Op::cost;
  return 1;
}

// An undefined reference to MapKernelFor means that the op is missing from the lists in a kernel file.
template <int inputs, template <class> class Op, class T>
MapKernel mapKernel(Device, const Op<T>& op) {
  return {dispatch<MapKernelFor, Op<T>, Count<inputs>>(), &op, typeOf<T>, costOf<Op<T>>()};
}

inline MapKernel copyKernel(Device) { return {nullptr, nullptr, ElementType::Byte, 1}; }

RK_SHARED void runMap(Device, const MapKernel& kernel, LoopPlan& plan);

}  // namespace rk::cpu
