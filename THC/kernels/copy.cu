#include "THC/cuda/walk.cuh"
#include "generic/core/overlap.hpp"

namespace rk::cuda {
namespace {

// T is the type of the source, or long for any integer.
template <class T>
struct CopyThrough {
  __device__ void operator()(const Walk<2>::Position& at) const { at.set(0, at.get<T>(1)); }
};

struct alignas(16) Chunk {
  std::byte bytes[16];
};

// Writes whole aligned chunks, and single bytes at the two ends.
void fillBytes(Device device, std::byte* begin, Index bytes, const Chunk& pattern) {
  const Index before = Index(reinterpret_cast<uintptr_t>(begin) % sizeof(Chunk));
  launch(device, ceilDiv(before + bytes, sizeof(Chunk)), [=] __device__(Index chunk) {
    const Index first = chunk * Index(sizeof(Chunk)) - before;
    const Index last = first + Index(sizeof(Chunk));
    if (first >= 0 && last <= bytes) {
      *reinterpret_cast<Chunk*>(begin + first) = pattern;
    } else {
      for (Index i = larger(first, 0); i < smaller(last, bytes); ++i) begin[i] = pattern.bytes[i - first];
    }
  });
}

Chunk repeated(const std::byte* element, Index width) {
  Chunk pattern;
  for (Index i = 0; i < Index(sizeof(Chunk)); ++i) pattern.bytes[i] = element[i % width];
  return pattern;
}

}  // namespace

Index independentElements(const LoopPlan& plan) {
  if (!plan.ordered) return plan.count();
  Index sizes[maxRank];
  Index strides[maxRank];
  Index distinct = 1;
  for (int d = 0; d < plan.rank; ++d) {
    sizes[d] = plan.loop[d].size;
    strides[d] = plan.loop[d].stride[0];
    if (strides[d] != 0) distinct *= sizes[d];
    if (strides[d] != 0 && d > 0 && strides[d - 1] == 0) return 1;
  }
  return selfOverlap({plan.data[0], sizes, strides, plan.rank, plan.type[0]}) == SelfOverlap::Other ? 1 : distinct;
}

void runMap(Device device, CopyKernel, const LoopPlan& plan) {
  const LoopPlan::Loop& loop = plan.loop[0];
  if (loop.size == 0) return;
  const ElementType source = plan.type[1];
  if (plan.rank == 1 && loop.stride[0] == 1 && plan.type[0] == source) {
    const Index bytes = loop.size * sizeOf(source);
    if (plan.isScalar[1]) return fillBytes(device, plan.data[0], bytes, repeated(plan.data[1], sizeOf(source)));
    if (loop.stride[1] == 1) {
      if (plan.data[0] == plan.data[1]) return;
      return check(cudaMemcpyAsync(plan.data[0], plan.data[1], bytes, cudaMemcpyDeviceToDevice, streamOf(device)));
    }
  }
  switch (source) {
    case ElementType::Half: return forEachElement<2>(device, plan, CopyThrough<Half>{});
    case ElementType::Float: return forEachElement<2>(device, plan, CopyThrough<float>{});
    case ElementType::Double: return forEachElement<2>(device, plan, CopyThrough<double>{});
    default: return forEachElement<2>(device, plan, CopyThrough<long>{});
  }
}

}  // namespace rk::cuda
