// Copies of tensors and storages, wherever they lie. Each device works on its own current stream.
#pragma once

#include "THC/cuda/transfer.hpp"
#include "generic/core/storage.hpp"
#include "generic/core/tensor.hpp"

namespace rk::cuda {

// The elements of a tensor or storage, and the storage that holds them.
template <class D>
struct Elements {
  View<D> view;
  const RawStorage* storage;

  Elements(AnyTensor<D> tensor) : view(tensor.view()), storage(tensor.raw->storage) {}
  Elements(AnyStorage<D> whole) : view(whole.view()), storage(whole.raw) {}
};

// Of any types and strides, and equal element counts. They are done with the host's memory when they return.
void transfer(const Elements<Device>& result, const Elements<Device>& source);
void transfer(const Elements<Device>& result, const Elements<Cpu>& source);
void transfer(const Elements<Cpu>& result, const Elements<Device>& source);

// Contiguous, and of one type. They do not wait for pinned memory.
void startUpload(AnyTensor<Device> result, AnyTensor<Cpu> source);
void startDownload(AnyTensor<Cpu> result, AnyTensor<Device> source);

// It takes its turn on the current streams of both devices.
void copyBytes(Device, void* to, int toDevice, const void* from, int fromDevice, Index bytes);

}  // namespace rk::cuda
