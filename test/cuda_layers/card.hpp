// CUDA as the device of the layer cases.
#pragma once

#include "test/layers/device.hpp"

// After THNN.h, whose macro THNN_ this one replaces.
#include "THC/cuda/device.hpp"
#include "THCUNN.h"

namespace rk::test {

THCState* cudaState();

// Null if THCUNN has no function of that name.
const LayerFunction* cudaFunction(const std::string& name);

// Copies on the current device of arrays on the host, with their gaps and their shared storages.
class Mirror {
 public:
  Mirror() = default;
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror();

  RawTensor* of(const Array& array);
  // Makes the arrays what their copies have become.
  void fetch();

 private:
  struct Tensors {
    const Array* host;
    AnyTensor<Cuda> device;
  };
  struct Storages {
    RawStorage* host;
    RawStorage* device;
  };

  std::vector<Tensors> tensors_;
  std::vector<Storages> storages_;  // each holds a reference
};

// Makes each call on a mirror of its tensors, on one device and stream.
class Card : public TestDevice {
 public:
  Card(int device, int stream) : device_(device), stream_(stream) {}

  const LayerFunction* find(const LayerFunction& function) const override { return cudaFunction(function.name); }
  void call(const TypedFunction& function, std::vector<Slot> slots) const override;

 private:
  int device_;
  int stream_;
};

}  // namespace rk::test
