// Loops and operands as kernels take them: by value, with types and ranks as data.
#pragma once

#include "THC/cuda/device.hpp"
#include "THC/cuda/divisor.hpp"
#include "generic/core/function_ref.hpp"
#include "generic/core/loop_plan.hpp"

namespace rk::cuda {

// A thread works on a pack: up to `width` neighbours along the innermost loop.
struct Loops {
  static constexpr int most = 6;

  int rank;
  int width;
  Index length;  // of the innermost loop, in elements
  Index packs;   // in all
  Divisor size[most];
  Index stride[most][maxOperands];  // the innermost loop's size and strides are for whole packs

  Loops() = default;
  // Takes at most `most` loops, innermost first. None stands for a single element.
  Loops(std::span<const LoopPlan::Loop> loops, int width);

  // Moves the offsets of the first operands to a pack, and returns its first place along the innermost loop.
  template <int operands>
  RK_INLINE Index advance(Index pack, Index (&offset)[operands]) const {
    const Index inner = rank > 1 ? size[0].peel(pack) : pack;
    for (int k = 0; k < operands; ++k) offset[k] += inner * stride[0][k];
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
    for (int d = 1; d < rank; ++d) {
      const Index place = d + 1 < rank ? size[d].peel(pack) : pack;
      for (int k = 0; k < operands; ++k) offset[k] += place * stride[d][k];
    }
    return inner * width;
  }

  RK_INLINE int widthAt(Index place) const { return int(smaller(width, length - place)); }
};

// Calls `body` on parts that cover the plan and have few enough loops for a kernel. Nearly always that is the plan.
void forEachPart(const LoopPlan& plan, FunctionRef<void(const LoopPlan&)> body);

// Where an operand's packs come from, or go to.
struct Port {
  std::byte* data;  // null for a scalar
  Index step;       // between the elements of a pack
  ElementType type;
  alignas(8) std::byte scalar[8];

  Port() = default;
  // Operand k of the plan. A scalar is converted to `computed`.
  Port(const LoopPlan& plan, int k, Index step, ElementType computed);
  Port(void* data, ElementType type, Index step = 1)
      : data(static_cast<std::byte*>(data)), step(step), type(type), scalar{} {}
};

// The parameters of a functor whose type the driver does not know.
struct FunctorBytes {
  alignas(8) std::byte bytes[32];

  FunctorBytes() = default;
  template <class Functor>
  explicit FunctorBytes(const Functor& functor) : bytes{} {
    static_assert(sizeof functor <= sizeof bytes);
    if constexpr (!std::is_empty_v<Functor>) __builtin_memcpy(bytes, &functor, sizeof functor);
  }
};

template <class Functor>
inline constexpr int costOf = [] {
  if constexpr (requires { Functor::cost; }) return Functor::cost;
  return 1;
}();

}  // namespace rk::cuda
