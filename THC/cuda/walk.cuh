// Visits the elements of a planned map in a kernel, whatever their types and strides.
#pragma once

#include <cstring>

#include "THC/cuda/copy.hpp"
#include "THC/cuda/elements.cuh"
#include "THC/cuda/launch.cuh"

namespace rk::cuda {

// The innermost loops of a plan, by value, with the values of its scalars.
template <int operands>
struct Walk {
  static constexpr int mostLoops = 6;

  int rank;
  Index size[mostLoops];
  Index stride[mostLoops][operands];
  ElementType type[operands];
  std::byte* data[operands];  // null for a scalar
  alignas(8) std::byte scalar[operands][8];

  explicit Walk(const LoopPlan& plan) : rank(int(smaller(plan.rank, mostLoops))) {
    for (int d = 0; d < rank; ++d) {
      size[d] = plan.loop[d].size;
      for (int k = 0; k < operands; ++k) stride[d][k] = plan.loop[d].stride[k];
    }
    for (int k = 0; k < operands; ++k) {
      type[k] = plan.type[k];
      data[k] = plan.isScalar[k] ? nullptr : plan.data[k];
      if (plan.isScalar[k]) std::memcpy(scalar[k], plan.data[k], sizeOf(type[k]));
    }
  }

  Index count() const { return elementCount({size, size_t(rank)}); }

  // One element of each operand.
  struct Position {
    const Walk& walk;
    Index offset[operands];

    template <class T>
    __device__ T get(int k) const {
      return load<T>(walk.type[k], walk.data[k] ? walk.data[k] : walk.scalar[k], offset[k]);
    }
    template <class T>
    __device__ void set(int k, T value) const {
      store(walk.type[k], walk.data[k], offset[k], value);
    }
  };

  __device__ Position at(Index index) const {
    Position position{*this, {}};
#pragma unroll 1
    for (int d = 0; d < rank; ++d) {
      const Index outer = d + 1 < rank ? index / size[d] : 0;
      for (int k = 0; k < operands; ++k) position.offset[k] += (index - outer * size[d]) * stride[d][k];
      index = outer;
    }
    return position;
  }
};

template <int operands, class Visit>
struct WalkKernel {
  Walk<operands> walk;
  Visit visit;
  Index count;
  Index threads;

  __device__ void operator()(Index first) const {
#pragma unroll 1
    for (Index i = first; i < count; i += threads) visit(walk.at(i));
  }
};

// Calls visit(position) for each element. Those that share an element of the result are visited in order.
template <int operands, class Visit>
void forEachElement(Device device, const LoopPlan& plan, const Visit& visit) {
  const Walk<operands> walk(plan);
  const Index count = walk.count();
  if (count == 0) return;
  WalkKernel<operands, Visit> kernel{walk, visit, count, smaller(count, independentElements(plan))};
  for (Index outer = 0, launches = plan.count() / count; outer < launches; ++outer) {
    std::memcpy(kernel.walk.data, walk.data, sizeof walk.data);
    plan.advance(kernel.walk.data, walk.rank, outer);
    launch(device, kernel.threads, kernel);
  }
}

}  // namespace rk::cuda
