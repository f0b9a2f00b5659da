#include "TH/cpu/simd/vec.hpp"
#include "TH/cpu/sort_kernel.hpp"
#include "generic/ops/order.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

void encode(Key* keys, ElementType type, const void* memory, Index count, bool descending) {
  visitType(type, [=]<class T>(T) {
    const auto* values = static_cast<const T*>(memory);
    const auto flip = -ops::OrderKey<T>{descending};
#pragma omp simd
    for (Index i = 0; i < count; ++i) keys[i] = ops::orderKey(values[i]) ^ flip;
  });
}

void encodeBlocks(Key* keys, ElementType type, const void* memory, Index blocks, Index blockLength, bool descending) {
  visitType(type, [=]<class T>(T) {
    using Narrow = ops::OrderKey<T>;
    const auto* values = static_cast<const T*>(memory);
    const auto flip = -Narrow{descending};
    for (Index block = 0; block < blocks; ++block, values += blockLength) {
      auto least = ~Narrow{0};
#pragma omp simd reduction(min : least)
      for (Index i = 0; i < blockLength; ++i) {
        const Narrow key = ops::orderKey(values[i]) ^ flip;
        least = key < least ? key : least;
      }
      keys[block] = least;
    }
  });
}

KeyRange rangeOf(const Key* keys, Index count) {
  Key least = ~Key{0};
  Key greatest = 0;
#pragma omp simd reduction(min : least) reduction(max : greatest)
  for (Index i = 0; i < count; ++i) {
    least = keys[i] < least ? keys[i] : least;
    greatest = keys[i] > greatest ? keys[i] : greatest;
  }
  return {least, greatest};
}

void pack(Key* words, const Key* keys, Index first, Index count, Key least, int dropped, int positionBits) {
#pragma omp simd
  for (Index i = 0; i < count; ++i) words[i] = (keys[i] - least) >> dropped << positionBits | Key(first + i);
}

Index countBelow(const Key* keys, Index count, Key bound) {
  Index below = 0;
#pragma omp simd reduction(+ : below)
  for (Index i = 0; i < count; ++i) below += keys[i] < bound;
  return below;
}

void orderFew(Key* positions, const Key* keys, Index count) {
  using V = Vec<long>;
  constexpr long signBit = 1L << 63;  // flipping it lets signed comparisons, which every set has, order the keys
  const auto* values = reinterpret_cast<const long*>(keys);
  for (Index first = 0; first < count; first += V::lanes) {
    const Index width = smaller(V::lanes, count - first);
    const V own = V::load(values + first, width) ^ signBit;
    const V place = V::iota() + first;
    V rank(0);
    for (Index i = 0; i < count; ++i) {
      const V other(values[i] ^ signBit);
      rank = select((other < own) | ((other == own) & (V(i) < place)), rank + 1L, rank);
    }
    for (int lane = 0; lane < width; ++lane) positions[rank[lane]] = first + lane;
  }
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class... None>
const SortFunctions SortKernels<isa, None...>::entry{RK_ISA::encode, RK_ISA::encodeBlocks, RK_ISA::rangeOf,
                                                     RK_ISA::pack,   RK_ISA::countBelow,   RK_ISA::orderFew};
template struct SortKernels<RK_ISA::thisIsa>;

}  // namespace rk::cpu
