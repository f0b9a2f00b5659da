// Kernels whose threads work together, a block to each index:
//
//   launchBlocks<256>(device, rows, [=] __device__(Index row, Block<256> block) {
//     const float sum = block.reduce(n, 0.F, [&](Index i) { return x[row * n + i]; }, Plus{});
//     block.forEach(n, [&](Index i) { y[row * n + i] = x[row * n + i] / sum; });
//   });
//
// Every thread of the block runs the body with the same values, so the body itself only computes. It writes
// to memory inside the block's functions, each of which ends with a barrier. Results are the same on every run.
#pragma once

#include "THC/cuda/launch.cuh"

#ifdef __CUDACC__
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

namespace rk::cuda::grid {

// The primitives of a block. The functions that they take are given the thread's number.
template <int threads>
struct Threads {
  template <class Work>
  __device__ static void each(int active, const Work& work) {
    if (int(threadIdx.x) < active) work(int(threadIdx.x));
    __syncthreads();
  }

  // Merges the values of the first `active` threads in order.
  template <class T, class Value, class Merge>
  __device__ static T reduce(int active, T identity, const Value& value, const Merge& merge) {
    using Reduce = cub::BlockReduce<T, threads>;
    __shared__ typename Reduce::TempStorage workspace;
    __shared__ cub::Uninitialized<T> shared;
    const T total = Reduce(workspace).Reduce(int(threadIdx.x) < active ? value(int(threadIdx.x)) : identity, merge);
    if (threadIdx.x == 0) shared.Alias() = total;
    __syncthreads();
    const T result = shared.Alias();
    __syncthreads();
    return result;
  }

  // Gives each thread `carried` merged with the values up to its own, and returns that of the last.
  template <class T, class Value, class Merge, class Store>
  __device__ static T scan(int active, T identity, T carried, const Value& value, const Merge& merge,
                           const Store& store) {
    using Scan = cub::BlockScan<T, threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage workspace;
    T running = int(threadIdx.x) < active ? value(int(threadIdx.x)) : identity;
    T total;
    Scan(workspace).InclusiveScan(running, running, merge, total);
    each(active, [&](int thread) { store(thread, merge(carried, running)); });
    return merge(carried, total);
  }
};

template <int threads, class Kernel>
__global__ void __launch_bounds__(threads) forEachBlock(Index count, const __grid_constant__ Kernel kernel) {
#pragma unroll 1
  for (Index i = blockIdx.x; i < count; i += gridDim.x) kernel(i, {});
}

template <int threads, class Kernel>
void startBlocks(cudaStream_t stream, Index count, const Kernel& kernel) {
  forEachBlock<threads><<<unsigned(smaller(count, mostBlocks)), threads, 0, stream>>>(count, kernel);
}

}  // namespace rk::cuda::grid
#endif

namespace rk::cuda {

struct Plus {
  template <class T>
  RK_INLINE T operator()(T a, T b) const {
    return a + b;
  }
};

template <int threads>
struct Block {
  static_assert(threads % 32 == 0 && threads <= 1024);
  using Threads = grid::Threads<threads>;

  // work(i) for each i below `count`. Neighbouring threads take neighbouring indices.
  template <class Work>
  __device__ void forEach(Index count, const Work& work) const {
    Threads::each(active(count), [&](int thread) {
      for (Index i = thread; i < count; i += threads) work(i);
    });
  }

  template <class Work>
  __device__ void once(const Work& work) const {
    Threads::each(1, [&](int) { work(); });
  }

  // Each thread folds its indices with `state = step(state, i)`. The states are then merged, which must
  // not depend on their order by more than rounding.
  template <class T, class Step, class Merge>
  __device__ T fold(Index count, T identity, const Step& step, const Merge& merge) const {
    const auto stateOf = [&](int thread) {
      T state = identity;
      for (Index i = thread; i < count; i += threads) state = step(state, i);
      return state;
    };
    return Threads::reduce(active(count), identity, stateOf, merge);
  }

  // The same, where value(i) is a state already.
  template <class T, class Value, class Merge>
  __device__ T reduce(Index count, T identity, const Value& value, const Merge& merge) const {
    const auto step = [&](T state, Index i) { return merge(state, T(value(i))); };
    return fold(count, identity, step, merge);
  }

  // Calls store(i, the merge of value(0) to value(i)), and returns the merge of all. It may store in place.
  template <class T, class Value, class Merge, class Store>
  __device__ T scan(Index count, T identity, const Value& value, const Merge& merge, const Store& store) const {
    T carried = identity;
    for (Index first = 0; first < count; first += threads) {
      const auto valueOf = [&](int thread) { return T(value(first + thread)); };
      const auto storeFor = [&](int thread, T running) { store(first + thread, running); };
      carried = Threads::scan(active(count - first), identity, carried, valueOf, merge, storeFor);
    }
    return carried;
  }

 private:
  __device__ static int active(Index count) { return int(smaller(count, threads)); }
};

template <int threads, class Kernel>
void launchBlocks(Device device, Index count, const Kernel& kernel) {
  static_assert(sizeof(Kernel) <= 4000, "a kernel's arguments must fit in 4 KB");
  if (count <= 0) return;
  grid::startBlocks<threads>(streamOf(device), count, kernel);
  check(cudaGetLastError());
}

}  // namespace rk::cuda
