#include "THC/cuda/elements.cuh"
#include "THC/cuda/gemm/kernels.hpp"
#include "THC/cuda/launch.cuh"

namespace rk::cuda {
namespace {

template <class S>
struct PlainKernel {
  using T = std::conditional_t<isFloating<S>, Compute<S>, long>;
  using Role = Contraction::Role;

  PlainProduct job;

  __device__ void operator()(Index thread) const {
    Index at[Role::roles] = {};
    job.results.advance(thread, at);
    T sum = 0;
#pragma unroll 1
    for (Index outer = 0; outer < job.outerDepth.packs; ++outer) {
      Index first[Role::roles] = {0, 0, at[Role::A], at[Role::B]};
      job.outerDepth.advance(outer, first);
      const S* a = reinterpret_cast<const S*>(job.data[Role::A]) + first[Role::A];
      const S* b = reinterpret_cast<const S*>(job.data[Role::B]) + first[Role::B];
      for (Index k = 0; k < job.innerDepth.size; ++k) {
        sum += convert<T>(a[k * job.innerDepth.stride[Role::A]]) * convert<T>(b[k * job.innerDepth.stride[Role::B]]);
      }
    }
    sum *= job.alpha.as<T>();
    if (job.beta.real != 0) sum += job.beta.as<T>() * load<T>(job.resultType, job.data[Role::Addend], at[Role::Addend]);
    store(job.resultType, job.data[Role::Result], at[Role::Result], sum);
  }
};

template <class T>
struct SumOfParts {
  T* data;
  Index parts;
  Divisor blockSize;

  __device__ void operator()(Index thread) const {
    const Index place = blockSize.peel(thread);
    T* first = data + thread * parts * blockSize.value() + place;
    T sum = 0;
#pragma unroll 16
    for (Index part = 0; part < parts; ++part) sum += first[part * blockSize.value()];
    *first = sum;
  }
};

template <class T>
struct OtherTriangle {
  T* data;
  Divisor rows;
  bool keepsUpper, mirrors;

  __device__ void operator()(Index element) const {
    Index column = element;
    const Index row = rows.peel(column);
    if (keepsUpper ? row > column : row < column) data[element] = mirrors ? data[row * rows.value() + column] : 0;
  }
};

template <template <class> class Kernel, class... Fields>
void launchOn(Device device, const Operand& operand, Index threads, Fields... fields) {
  if (operand.type == ElementType::Float) {
    launch(device, threads, Kernel<float>{reinterpret_cast<float*>(operand.data), fields...});
  } else {
    launch(device, threads, Kernel<double>{reinterpret_cast<double*>(operand.data), fields...});
  }
}

template <class S>
void startAs(Device device, const PlainProduct& job, S) {
  launch(device, job.results.packs, PlainKernel<S>{job});
}

}  // namespace

void start(Device device, const PlainProduct& job, ElementType factorType) {
  visitType(factorType, [&](auto stored) { startAs(device, job, stored); });
}

void sumParts(Device device, const Operand& blocks, Index parts, Index blockSize) {
  launchOn<SumOfParts>(device, blocks, blocks.count() / parts, parts, Divisor(blockSize));
}

void listPointers(Device device, std::byte** pointers, Index count, std::byte* first, Index step) {
  launch(device, count, [=] __device__(Index i) { pointers[i] = first + i * step; });
}

void completeTriangle(Device device, const Operand& matrix, char triangle, bool mirrors) {
  launchOn<OtherTriangle>(device, matrix, matrix.count(), Divisor(matrix.size[0]), triangle == 'U', mirrors);
}

void listInOrder(Device device, int* values, Index rows, Index length) {
  launch(device, rows * length, [=] __device__(Index i) { values[i] = int(i % length) + 1; });
}

}  // namespace rk::cuda
