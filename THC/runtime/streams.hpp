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

// A point in the streams of one device.
class Event {
 public:
  // Just after the work that the stream has now.
  explicit Event(const THCStream& stream);
  void moveTo(const THCStream& stream);

  bool isReached() const { return cudaEventQuery(event_.get()) == cudaSuccess; }
  void wait() const { check(cudaEventSynchronize(event_.get())); }
  // Later work on `waiter`, of any device, starts only after this point.
  void holdBack(const THCStream& waiter) const;

 private:
  std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)> event_{nullptr, cudaEventDestroy};
};

// The streams that have used a block of memory, and how far each had got.
class StreamUses {
 public:
  // Work that is queued on the stream before the next mark() may use the block. False if that was known.
  bool add(THCStream& stream);
  void mark();

  // Whether the marked work is done.
  bool isOver();
  void wait();

 private:
  std::vector<std::unique_ptr<THCStream, decltype(&THCStream_free)>> streams_;
  std::vector<Event> events_;
};

}  // namespace rk::cuda
