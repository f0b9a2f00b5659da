#include "THC/runtime/generators.hpp"

#include <curand_mtgp32_host.h>

#include "generic/core/error.hpp"

namespace rk::cuda {
namespace {

template <class T>
void allocateOnce(Device device, T*& memory, size_t count) {
  if (!memory) check(THCudaMalloc(device.state, reinterpret_cast<void**>(&memory), count * sizeof(T)));
}

}  // namespace

curandStateMtgp32* twisterStates(Device device, Generator& generator) {
  if (generator.initf) return generator.gen_states;
  allocateOnce(device, generator.kernel_params, 1);
  allocateOnce(device, generator.gen_states, CURAND_NUM_MTGP32_PARAMS);
  // cuRAND copies on the default stream, which other streams need not wait for.
  check(cudaDeviceSynchronize());
  constexpr uint64_t oddSpread = 0x9e3779b97f4a7c15;
  const uint64_t seed = generator.initial_seed + oddSpread * reserveBlocks(generator, 1);
  require(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, generator.kernel_params) == CURAND_STATUS_SUCCESS &&
              curandMakeMTGP32KernelState(generator.gen_states, mtgp32dc_params_fast_11213, generator.kernel_params,
                                          CURAND_NUM_MTGP32_PARAMS, seed) == CURAND_STATUS_SUCCESS,
          "cuRAND could not make the generator's states");
  check(cudaDeviceSynchronize());
  generator.initf = 1;
  return generator.gen_states;
}

}  // namespace rk::cuda
