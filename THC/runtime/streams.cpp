#include "THC/runtime/streams.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "TH/exports/guard.hpp"
#include "THC/cuda/sleep.hpp"
#include "THC/runtime/arrays.hpp"
#include "THC/runtime/devices.hpp"
#include "THCSleep.h"

namespace rk::cuda {
namespace {

constinit std::array defaultStreams = [] {
  std::array<THCStream, 256> streams{};
  for (int device = 0; THCStream& stream : streams) stream.device = device++;
  return streams;
}();

std::atomic<bool> otherStreamChosen;

THCStream* newStream(int flags, int priority) {
  auto stream = std::make_unique<THCStream>(nullptr, currentDevice(), 1);
  check(cudaStreamCreateWithPriority(&stream->stream, flags, priority));
  return stream.release();
}

void choose(THCState* state, THCStream& stream) {
  const THCThreadLocal slot = initialised(state).currentStreams[stream.device];
  if (stream.stream) otherStreamChosen = true;
  THCStream_retain(&stream);
  THCStream_free(static_cast<THCStream*>(THCThreadLocal_get(slot)));
  THCThreadLocal_set(slot, &stream);
}

THCStream& reservedStream(THCState* state, int device, int index) {
  requireDevice(state, device);
  const std::scoped_lock lock(resourceMutex());
  requireStreamIndex(state, index);
  return *state->resourcesPerDevice[device].streams[index];
}

// A stream is counted only once every device has it, so that a failure leaves the state whole.
void reserveStreams(THCState* state, int count, int flags) {
  const std::scoped_lock lock(resourceMutex());
  for (int index = initialised(state).numUserStreams + 1; index <= count; ++index) {
    std::vector<std::unique_ptr<THCStream, decltype(&THCStream_free)>> made;
    for (int device = 0; device < state->numDevices; ++device) {
      THCCudaResourcesPerDevice& resources = state->resourcesPerDevice[device];
      growArray(resources.streams, index, index + 1);
      growArray(resources.devScratchSpacePerStream, index, index + 1);
      const OnDevice on(device);
      made.emplace_back(newStream(flags, 0), THCStream_free);
    }
    for (int device = 0; auto& stream : made) state->resourcesPerDevice[device++].streams[index] = stream.release();
    state->numUserStreams = index;
  }
}

}  // namespace

THCStream& currentStream(THCState* state, int device) {
  auto* chosen =
      state ? static_cast<THCStream*>(THCThreadLocal_get(initialised(state).currentStreams[device])) : nullptr;
  return chosen ? *chosen : defaultStreams[device];
}

cudaStream_t streamOf(Device device) {
  return otherStreamsAreUsed() ? currentStream(device.state, currentDevice()).stream : nullptr;
}

int currentStreamIndex(THCState* state) {
  const int device = currentDevice();
  const std::scoped_lock lock(resourceMutex());
  const std::span streams(initialised(state).resourcesPerDevice[device].streams, state->numUserStreams + 1);
  const auto found = std::ranges::find(streams, &currentStream(state, device));
  return found == streams.end() ? -1 : int(found - streams.begin());
}

void requireStreamIndex(THCState* state, int index) {
  require(index >= 0 && index <= state->numUserStreams, "{} is not a valid stream: they run from 0 to {}", index,
          state->numUserStreams);
}

bool otherStreamsAreUsed() { return otherStreamChosen.load(std::memory_order_relaxed); }

Event::Event(const THCStream& stream) {
  const OnDevice on(stream.device);
  cudaEvent_t made = nullptr;
  check(cudaEventCreateWithFlags(&made, cudaEventDisableTiming));
  event_.reset(made);
  moveTo(stream);
}

void Event::moveTo(const THCStream& stream) {
  const OnDevice on(stream.device);
  check(cudaEventRecord(event_.get(), stream.stream));
}

void Event::holdBack(const THCStream& waiter) const {
  const OnDevice on(waiter.device);
  check(cudaStreamWaitEvent(waiter.stream, event_.get(), 0));
}

bool StreamUses::add(THCStream& stream) {
  if (std::ranges::any_of(streams_, [&](const auto& known) { return known.get() == &stream; })) return false;
  streams_.emplace_back(&stream, THCStream_free);
  THCStream_retain(&stream);
  return true;
}

void StreamUses::mark() {
  for (const auto& stream : streams_) events_.emplace_back(*stream);
  streams_.clear();
}

bool StreamUses::isOver() {
  std::erase_if(events_, [](const Event& event) { return event.isReached(); });
  return events_.empty();
}

void StreamUses::wait() {
  for (const Event& event : events_) event.wait();
  events_.clear();
}

}  // namespace rk::cuda

using namespace rk;
using namespace rk::cuda;

THCStream* THCStream_new(int flags) { return THCStream_newWithPriority(flags, 0); }
THCStream* THCStream_newWithPriority(int flags, int priority) {
  return guard([&] { return newStream(flags, priority); });
}
THCStream* THCStream_defaultStream(int device) {
  return guard([&] {
    require(device >= 0 && device < std::ssize(defaultStreams), "{} is not a device", device + 1L);
    return &defaultStreams[device];
  });
}

void THCStream_retain(THCStream* self) {
  if (self && self->stream) ++std::atomic_ref(self->refcount);
}
void THCStream_free(THCStream* self) {
  if (!self || !self->stream || --std::atomic_ref(self->refcount) > 0) return;
  warnOfFailure(cudaStreamDestroy(self->stream));
  delete self;
}

void THCState_reserveStreams(THCState* state, int count, int nonBlocking) {
  guard([&] { reserveStreams(state, count, nonBlocking ? cudaStreamNonBlocking : cudaStreamDefault); });
}
int THCState_getNumStreams(THCState* state) { return state->numUserStreams; }
cudaStream_t THCState_getDeviceStream(THCState* state, int device, int index) {
  return guard([&] { return reservedStream(state, device, index).stream; });
}

cudaStream_t THCState_getCurrentStream(THCState* state) {
  return guard([&] { return streamOf({state}); });
}
cudaStream_t THCState_getCurrentStreamOnDevice(THCState* state, int device) {
  return guard([&] {
    requireDevice(state, device);
    return currentStream(state, device).stream;
  });
}

THCStream* THCState_getStream(THCState* state) {
  return guard([&] { return &currentStream(state, currentDevice()); });
}
void THCState_setStream(THCState* state, THCStream* stream) {
  guard([&] {
    requireArg(stream != nullptr, 2, "must not be null");
    require(stream->device == currentDevice(), "invalid stream: it belongs to device {}, and device {} is current",
            stream->device + 1, currentDevice() + 1);
    choose(state, *stream);
  });
}

int THCState_getCurrentStreamIndex(THCState* state) {
  return guard([&] { return currentStreamIndex(state); });
}
void THCState_setCurrentStreamIndex(THCState* state, int index) {
  guard([&] {
    for (int device = 0; device < initialised(state).numDevices; ++device) {
      choose(state, reservedStream(state, device, index));
    }
  });
}

void THC_sleep(THCState* state, long long cycles) {
  guard([&] { spin({state}, cycles); });
}
