// Reductions with a rock's own functors, on the current stream. Starting from `identity`, a total takes in elements
// by `step(total, transform(element))`, and totals are joined by `merge`. Each returns false if the tensor has more
// than MAX_CUTORCH_DIMS dimensions.
#ifndef THC_REDUCE_INC
#define THC_REDUCE_INC

#include "THCApply.cuh"

namespace thc {

enum { reduceThreads = 256, mostReduceBlocks = 1024 };

struct Unchanged {
  template <class T>
  THC_DEVICE T operator()(T value) const {
    return value;
  }
};

template <class Transform, class Step, class Merge, class Total>
struct Reducer {
  Transform transform;
  Step step;
  Merge merge;
  Total identity;

  // Of every `gap`th element from `first` on.
  template <class T>
  __device__ Total fold(const T* data, const TensorInfo<T, long>& layout, long first, long gap, long count) {
    Total total = identity;
    for (long i = first; i < count; i += gap) {
      T element = data[IndexToOffset<T, long, -1>::get(i, layout)];
      total = step(total, transform(element));
    }
    return total;
  }

  __device__ Total mergeThreads(Total total) {
    __shared__ __align__(16) char shared[reduceThreads * sizeof(Total)];
    return reduceBlock(reinterpret_cast<Total*>(shared), blockDim.x, total, merge, identity);
  }
};

template <class Transform, class Step, class Merge, class Total>
Reducer<Transform, Step, Merge, Total> reducer(Transform transform, Step step, Merge merge, Total identity) {
  return {transform, step, merge, identity};
}

// Each block leaves the total of its share.
template <class R, class T, class Total>
__global__ void reduceShares(R r, const TensorInfo<T, long> source, long count, Total* totals) {
  const long first = long(blockIdx.x) * blockDim.x + threadIdx.x;
  const Total total = r.mergeThreads(r.fold(source.data, source, first, long(gridDim.x) * blockDim.x, count));
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

// A block to each line if the lines are dense, so that neighbouring threads read neighbours, or else a thread.
template <class R, class T>
__global__ void reduceLines(R r, const TensorInfo<T, long> result, const TensorInfo<T, long> starts,
                            const TensorInfo<T, long> line, long lines, bool byBlock) {
  const int together = byBlock ? blockDim.x : 1;
  const long thread = long(blockIdx.x) * blockDim.x + threadIdx.x;
  for (long i = thread / together; i < lines; i += long(gridDim.x) * blockDim.x / together) {
    const T* data = starts.data + IndexToOffset<T, long, -1>::get(i, starts);
    auto total = r.fold(data, line, thread % together, together, line.sizes[0]);
    if (byBlock) total = r.mergeThreads(total);
    if (thread % together > 0) continue;
    result.data[IndexToOffset<T, long, -1>::get(i, result)] = ScalarConvert<decltype(total), T>::to(total);
  }
}

inline unsigned reduceBlocks(long wanted) { return unsigned(THMax(1, THMin(wanted, long(mostReduceBlocks)))); }

}  // namespace thc

// Resizes the result, which must not overlap the source.
template <class Tensor, class Transform, class Step, class Merge, class Total>
bool THC_reduceDim(THCState* state, Tensor* result, Tensor* source, const Transform& transform, const Step& step,
                   const Merge& merge, Total identity, int dim, int keepDim) {
  typedef TensorUtils<Tensor> Utils;
  if (source->nDimension > MAX_CUTORCH_DIMS) return false;
  if (source->nDimension == 0) return true;
  const long length = Utils::getSize(state, source, dim);
  auto starts = getTensorInfo<Tensor, long>(state, source);
  const decltype(starts) line(starts.data, 1, &length, source->stride + dim);
  starts.reduceDim(dim);
  THLongStorage sizes = {};
  sizes.data = starts.sizes;
  sizes.size = starts.dims;
  Utils::resize(state, result, &sizes, NULL);
  starts.collapseDims();

  const long lines = Utils::getNumElements(state, result);
  const bool byBlock = length >= 32 && (line.strides[0] == 1 || lines < thc::reduceThreads);
  const unsigned blocks = thc::reduceBlocks(byBlock ? lines : THCCeilDiv<long>(lines, thc::reduceThreads));
  thc::reduceLines<<<blocks, thc::reduceThreads, 0, THCState_getCurrentStream(state)>>>(
      thc::reducer(transform, step, merge, identity), thc::collapsed<long>(state, result), starts, line, lines,
      byBlock);
  if (!keepDim) Utils::squeeze1d(state, result, result, dim);
  return true;
}

// It waits for a result on the host, but not for one on the device.
template <class Tensor, class Transform, class Step, class Merge, class Total>
bool THC_reduceAll(THCState* state, Tensor* source, const Transform& transform, const Step& step, const Merge& merge,
                   Total identity, Total* result, int resultIsOnDevice) {
  if (source->nDimension > MAX_CUTORCH_DIMS) return false;
  const long count = TensorUtils<Tensor>::getNumElements(state, source);
  const long blocks = thc::reduceBlocks(THCCeilDiv<long>(count, thc::reduceThreads));
  const long one = 1;
  const cudaStream_t stream = THCState_getCurrentStream(state);
  Total* totals = NULL;
  THCudaCheck(THCudaMalloc(state, reinterpret_cast<void**>(&totals), (blocks + 1) * sizeof(Total)));

  thc::reduceShares<<<blocks, thc::reduceThreads, 0, stream>>>(thc::reducer(transform, step, merge, identity),
                                                               thc::collapsed<long>(state, source), count, totals + 1);
  thc::reduceShares<<<1, thc::reduceThreads, 0, stream>>>(thc::reducer(thc::Unchanged(), merge, merge, identity),
                                                          TensorInfo<Total, long>(totals + 1, 1, &blocks, &one), blocks,
                                                          totals);
  cudaError_t status = cudaMemcpyAsync(result, totals, sizeof(Total), cudaMemcpyDefault, stream);
  if (status == cudaSuccess && !resultIsOnDevice) status = cudaStreamSynchronize(stream);
  THCudaCheck(THCudaFree(state, totals));
  THCudaCheck(status);
  return true;
}

#endif
