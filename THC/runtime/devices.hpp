// Choosing devices, and their access to one another's memory.
#pragma once

#include <mutex>

#include "THC/cuda/status.hpp"

namespace rk::cuda {

// Fails unless THCudaInit has run on it.
THCState& initialised(THCState* state);
void requireDevice(THCState* state, int device);

// Guards what a state makes on first use, and the arrays that hold it.
std::mutex& resourceMutex();

// Whether `device` may use the memory of `peer`. The first question enables that, where the hardware has it.
bool hasPeerAccess(THCState* state, int device, int peer);

// Makes a device the current one for the length of a scope.
class OnDevice {
 public:
  explicit OnDevice(int device) : previous_(currentDevice()), moved_(device != previous_) {
    if (moved_) check(cudaSetDevice(device));
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() {
    if (moved_) cudaSetDevice(previous_);
  }

 private:
  int previous_;
  bool moved_;
};

}  // namespace rk::cuda
