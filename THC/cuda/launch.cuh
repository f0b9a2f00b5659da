// How every kernel starts:
//
//   launch(device, count, [=] __device__(Index i) { result[i] = 2 * source[i]; });
//
// The function runs once for each index below `count`, in any order, on the current stream, and possibly
// after launch() has returned. So it captures by value, and only numbers and device pointers.
#pragma once

#include "THC/cuda/device.hpp"

#ifdef __CUDACC__
namespace rk::cuda::grid {

inline constexpr int threadsPerBlock = 256;
inline constexpr Index mostBlocks = 0x7fffffff;

template <class Kernel>
__global__ void __launch_bounds__(threadsPerBlock) forEachIndex(Index count, const __grid_constant__ Kernel kernel) {
  const Index step = Index(gridDim.x) * threadsPerBlock;
#pragma unroll 1
  for (Index i = Index(blockIdx.x) * threadsPerBlock + threadIdx.x; i < count; i += step) kernel(i);
}

template <class Kernel>
void start(cudaStream_t stream, Index count, const Kernel& kernel) {
  const auto blocks = unsigned(smaller(ceilDiv(count, threadsPerBlock), mostBlocks));
  forEachIndex<<<blocks, threadsPerBlock, 0, stream>>>(count, kernel);
}

}  // namespace rk::cuda::grid
#else
#include <standin/grid.hpp>
#endif

namespace rk::cuda {

template <class Kernel>
void launch(Device device, Index count, const Kernel& kernel) {
  static_assert(sizeof(Kernel) <= 4000, "a kernel's arguments must fit in 4 KB");
  if (count <= 0) return;
  grid::start(streamOf(device), count, kernel);
  check(cudaGetLastError());
}

}  // namespace rk::cuda
