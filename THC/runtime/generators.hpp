// The state of each device's random numbers.
#pragma once

#include <atomic>

#include "THC/cuda/device.hpp"
#include "THCTensorRandom.h"

namespace rk::cuda {

inline Generator& currentGenerator(THCRNGState& generators) { return generators.gen[currentDevice()]; }

// Returns the first of `count` blocks of Philox that no other call gets.
inline uint64_t reserveBlocks(Generator& generator, Index count) {
  return std::atomic_ref(generator.counter).fetch_add(count, std::memory_order_relaxed);
}

// Seeds MTGP32 states from the generator, unless they are up to date.
curandStateMtgp32* twisterStates(Device, Generator& generator);

}  // namespace rk::cuda
