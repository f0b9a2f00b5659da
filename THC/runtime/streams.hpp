// Streams, and waiting for them.
#pragma once

#include <memory>
#include <vector>

#include "THC/cuda/device.hpp"
#include "THCStream.h"

namespace rk::cuda {

// The calling thread's stream on a device.
THCStream& currentStream(THCState* state, int device);
// Its number among the reserved ones, or -1.
int currentStreamIndex(THCState* state);
void requireStreamIndex(THCState* state, int index);
// False until some thread has chosen a stream other than the default one.
bool otherStreamsAreUsed();

// Later work on `waiter` starts only once `other` has done what it has now.
void waitFor(const THCStream& waiter, const THCStream& other);

// The streams that have used a block of memory, and how far each had got.
class StreamUses {
 public:
  // Work that is queued on the stream before the next mark() may use the block.
  void add(THCStream& stream);
  void mark();

  // Whether the marked work is done.
  bool isOver();
  void wait();

 private:
  std::vector<std::unique_ptr<THCStream, decltype(&THCStream_free)>> streams_;
  std::vector<std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>> events_;
};

}  // namespace rk::cuda
