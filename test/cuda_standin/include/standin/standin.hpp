// The host stand-in for CUDA. It defines the functions that the toolkit's headers declare, for two devices.
//
// Work is queued on its stream and runs only once something waits for it, so that a missing wait gives a wrong
// answer. Device memory is readable only by queued work, of its own device or of an enabled peer, and starts
// as NaN. CUDA_LAUNCH_BLOCKING=1 runs work at once. An empty CUDA_VISIBLE_DEVICES hides the devices.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>

struct cublasContext;

#pragma GCC visibility push(default)
namespace standin {

inline constexpr int deviceCount = 2;
inline constexpr size_t bytesPerDevice = size_t{6} << 30;

// Queues work of the current device. With another device's stream it sets the last error instead, and returns false.
bool enqueue(cudaStream_t stream, std::function<void()> work);
cudaStream_t streamOf(cublasContext* handle);

// After `after` more allocations of device memory, the next `count` fail.
void failAllocations(long after, long count);
// The bytes that cudaMalloc has given out on a device.
size_t allocatedBytes(int device);

// A permutation of 0 to count - 1 that changes from one launch to the next: i, i + step, ... modulo count.
struct Shuffle {
  long first;
  long step;
};
Shuffle shuffle(long count);

}  // namespace standin

// failAllocations for the FFI.
extern "C" void standinFailAllocations(long after, long count);
#pragma GCC visibility pop
