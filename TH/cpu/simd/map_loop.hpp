// The one loop behind every map. A kernel file includes this and lists its ops:
//   template struct MapKernels<FloatTypes, 1, ops::Exp, ops::Log>;
#pragma once

#include "TH/cpu/map_kernel.hpp"
#include "TH/cpu/simd/math.hpp"

namespace rk::cpu {
namespace RK_ISA {

template <template <class> class Op, class T, int... k>
RK_INLINE void mapStrip(const Op<T> op, const Strip& strip, std::integer_sequence<int, k...>) {
  using V = Vec<T>;
  T* result = static_cast<T*>(strip.result);
  [[maybe_unused]] const T* input[] = {static_cast<const T*>(strip.input[k])..., nullptr};
  [[maybe_unused]] const Index step[] = {(strip.advances[k] ? V::lanes : 0)..., 0};
  Index left = strip.count;
  for (; left >= V::lanes; left -= V::lanes, result += V::lanes, ((input[k] += step[k]), ...)) {
    V(op(V::load(input[k])...)).store(result);
  }
  if (left > 0) V(op(V::load(input[k], left)...)).store(result, left);
}

}  // namespace RK_ISA

template <Isa isa, class Op, int inputs>
[[gnu::flatten]] void MapKernelFor<isa, Op, Count<inputs>>::entry(const void* op, const Strip& strip) {
  RK_ISA::mapStrip(*static_cast<const Op*>(op), strip, std::make_integer_sequence<int, inputs>{});
}

namespace RK_ISA {

// Naming the entry of each op and type makes the compiler emit it.
template <template <Isa, class...> class Kernel, class Types, int inputs, template <class> class... Ops>
struct Instances;

template <template <Isa, class...> class Kernel, class... T, int inputs, template <class> class... Ops>
struct Instances<Kernel, TypeList<T...>, inputs, Ops...> {
  template <template <class> class Op>
  static constexpr decltype(&Kernel<thisIsa, Op<float>, Count<inputs>>::entry) ofOp[] = {
      &Kernel<thisIsa, Op<T>, Count<inputs>>::entry...};
  static constexpr const void* all[] = {ofOp<Ops>...};
};

template <class Types, int inputs, template <class> class... Ops>
struct MapKernels {
  [[gnu::used]] static inline const void* const instances = Instances<MapKernelFor, Types, inputs, Ops...>::all;
};

}  // namespace RK_ISA
}  // namespace rk::cpu
