#include "rock.h"

#include "THCApply.cuh"
#include "THCAsmUtils.cuh"
#include "THCAtomics.cuh"
#include "THCDeviceTensorUtils.cuh"
#include "THCReduceAll.cuh"
#include "THCThrustAllocator.cuh"

// Compiles every member, whether or not a kernel below uses it.
template struct THCNumerics<half>;
template struct THCNumerics<double>;
template class THCDeviceTensor<float, 3, long, RestrictPtrTraits>;

namespace {

struct AddTwice {
  __device__ void operator()(float* sum, half* a, int* b) {
    *sum = ScalarConvert<half, float>::to(*a) + THCNumerics<int>::mul(*b, THCNumerics<int>::pow(2, 1));
  }
};

struct SoftPlus {
  __device__ void operator()(half* x) const { *x = THCNumerics<half>::log1p(THCNumerics<half>::exp(*x)); }
};

struct Square {
  __device__ float operator()(float x) const { return x * x; }
};

struct Plus {
  __device__ float operator()(float x, float y) const { return x + y; }
};

__global__ void sumPlanes(THCDeviceTensor<float, 3> result, THCDeviceTensor<float, 3> source) {
  const int row = blockIdx.x;
  const int column = threadIdx.x;
  result[0][row][column] = source[0][row][column];
  for (int plane = 1; plane < source.getSize(0); ++plane) {
    result[0][row][column] += source[plane].view()[row][column].ldg();
  }
}

template <class T>
__global__ void count(THCDeviceTensor<T, 1> counts) {
  atomicAdd(&counts[getLinearBlockId<int>() % counts.getSize(0)], ScalarConvert<int, T>::to(1));
}

template <class Tensor>
void startCount(THCState* state, int threads, Tensor* counts) {
  dim3 grid;
  THC_getGridFromTiles(threads, grid);
  const auto view = toDeviceTensor<typename TensorUtils<Tensor>::DataType, 1>(state, counts);
  count<<<grid, 1, 0, THCState_getCurrentStream(state)>>>(view);
}

__global__ void describeLanes(THCDeviceTensor<int, 2> result) {
  const int lane = getLaneId();
  int sum = lane;
  for (int distance = 1; distance < 32; distance *= 2) sum += WARP_SHFL_XOR(sum, distance);
  result[lane][0] = __popc(WARP_BALLOT(lane % 2) & getLaneMaskLt());
  result[lane][1] = sum;
  result[lane][2] = Bitfield<unsigned>::setBitfield(~0U, Bitfield<unsigned>::getBitfield(lane, 1, 2), 0, 32);
}

}  // namespace

int rockAddTwice(THCState* state, THCudaTensor* sum, THCudaHalfTensor* a, THCudaIntTensor* b) {
  return THC_pointwiseApply3(state, sum, a, b, AddTwice());
}

void rockSoftPlus(THCState* state, THCudaHalfTensor* values) { THC_pointwiseApply1(state, values, SoftPlus()); }

void rockSumTransposed(THCState* state, THCudaTensor* result, THCudaTensor* source) {
  THCAssertSameGPU(THCudaTensor_checkGPU(state, 2, result, source));
  const auto sums = toDeviceTensor<float, 2>(state, result).upcastOuter<3>();
  const auto planes = toDeviceTensorCast<float, 4>(state, source).downcastOuter<3>().transpose(1, 2);
  sumPlanes<<<sums.getSize(1), sums.getSize(2), 0, THCState_getCurrentStream(state)>>>(sums, planes);
}

void rockCount(THCState* state, int threads, THCudaByteTensor* bytes, THCudaShortTensor* shorts,
               THCudaLongTensor* longs, THCudaHalfTensor* halves) {
  startCount(state, threads, bytes);
  startCount(state, threads, shorts);
  startCount(state, threads, longs);
  startCount(state, threads, halves);
}

float rockSumOfSquares(THCState* state, THCudaTensor* source) {
  float total = 0;
  THC_reduceAll(state, source, Square(), Plus(), Plus(), 0.F, &total, 0);
  return total;
}

void rockSumsOfSquares(THCState* state, THCudaTensor* result, THCudaTensor* source, int dim) {
  THC_reduceDim(state, result, source, Square(), Plus(), Plus(), 0.F, dim, 1);
}

void rockDescribeLanes(THCState* state, THCudaIntTensor* result) {
  describeLanes<<<1, 32, 0, THCState_getCurrentStream(state)>>>(toDeviceTensor<int, 2>(state, result));
}
