#include "THC/cuda/launch.cuh"
#include "THC/cuda/sleep.hpp"

namespace rk::cuda {

void spin(Device device, Index cycles) {
  launch(device, 1, [cycles] __device__(Index) {
#ifdef __CUDA_ARCH__
    const Index start = clock64();
    while (clock64() - start < cycles) continue;
#else
    static_cast<void>(cycles);  // the stand-in has no clock, and delays all work anyway
#endif
  });
}

}  // namespace rk::cuda
