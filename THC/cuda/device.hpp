// The current CUDA device and stream as a device: its memory. Front ends reach these functions, and the
// engines beside this file, by argument-dependent lookup on Device. Everything here throws Error.
#pragma once

#include <cuda_runtime_api.h>

#include "generic/core/element.hpp"
#include "generic/core/raw.hpp"

struct THCState;
struct cublasContext;

namespace rk::cuda {

struct Device {
  THCState* state = nullptr;
  // Whether running out of memory may call the garbage collector. It may not from a layer, which Lua calls by FFI.
  bool mayCollect = true;
};

RK_SHARED void check(cudaError_t status);

int currentDevice();
RK_SHARED cudaStream_t streamOf(Device);
const cudaDeviceProp& propertiesOf(Device);
// The current cuBLAS handle, set to the current stream.
cublasContext* blasOf(Device);

RK_SHARED RawStorage* newStorage(Device, ElementType type, Index size);
RK_SHARED void resizeStorage(Device, RawStorage* storage, ElementType type, Index size);
RK_SHARED void releaseStorage(Device, RawStorage* storage);

// Both are ordered on the current stream, and are done with the host's memory when they return.
RK_SHARED void copyToHost(Device, void* to, const void* from, Index bytes);
RK_SHARED void copyToDevice(Device, void* to, const void* from, Index bytes);

// Aligned to 256 bytes, for the current stream. It may be released while that stream still uses it.
RK_SHARED void* acquireScratch(Device, Index bytes);
RK_SHARED void releaseScratch(Device, void* block);

}  // namespace rk::cuda

namespace rk {
using Cuda = cuda::Device;
}
