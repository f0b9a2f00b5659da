// Grids of many blocks, and reductions within a block.
#ifndef THC_REDUCE_APPLY_UTILS_INC
#define THC_REDUCE_APPLY_UTILS_INC

#include "THCTensorInfo.cuh"

enum TensorArgType { ReadWrite, ReadOnly };

// A grid of at least that many blocks, which getLinearBlockId numbers. False if there is none.
inline bool THC_getGridFromTiles(ptrdiff_t tiles, dim3& grid) {
  const ptrdiff_t longest = 65535;
  const ptrdiff_t rows = THCCeilDiv(tiles, longest);
  const ptrdiff_t planes = THCCeilDiv(rows, longest);
  grid = dim3(unsigned(THMin(tiles, longest)), unsigned(THMin(rows, longest)), unsigned(planes));
  return planes <= longest;
}

template <class IndexType>
THC_DEVICE IndexType getLinearBlockId() {
  return (IndexType(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

inline void THCCheckTensorDims(THCState*, THCudaTensor* tensor, int argument) {
  THArgCheck(tensor->nDimension <= MAX_CUTORCH_DIMS, argument, CUTORCH_DIM_WARNING);
}

// Every thread of a one-dimensional block calls these, and gets the result. `shared` has room for `count` values,
// those of the first `count` threads.
template <class T, class Merge>
__device__ T reduceBlock(T* shared, int count, T value, Merge merge, T identity) {
  const int thread = threadIdx.x;
  if (thread < count) shared[thread] = value;
  __syncthreads();
  for (int left = count; left > 1; left -= left / 2) {
    if (thread < left / 2) shared[thread] = merge(shared[thread], shared[thread + left - left / 2]);
    __syncthreads();
  }
  const T result = count > 0 ? shared[0] : identity;
  __syncthreads();
  return result;
}

// N separate reductions, whose results replace `values`.
template <class T, class Merge, int N>
__device__ void reduceNValuesInBlock(T* shared, T values[N], int count, Merge merge, T identity) {
  for (int i = 0; i < N; ++i) values[i] = reduceBlock(shared, count, values[i], merge, identity);
}

// One reduction of `count` values, of which each thread holds N neighbours.
template <class T, class Merge, int N>
__device__ T reduceBlockWithNThreadLocalReductions(T* shared, T values[N], int count, Merge merge, T identity) {
  T own = values[0];
  for (int i = 1; i < N && int(threadIdx.x) * N + i < count; ++i) own = merge(own, values[i]);
  return reduceBlock(shared, THMin(THCCeilDiv(count, N), int(blockDim.x)), own, merge, identity);
}

#endif
