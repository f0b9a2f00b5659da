// Streams and events. A stream runs only as far as somebody has waited for it.
#include <chrono>
#include <cstdlib>
#include <deque>
#include <map>
#include <memory>

#include "machine.hpp"

using namespace standin;

struct CUstream_st {
  struct Task {
    std::function<void()> work;
    Devices reach;
    bool isWait;
  };

  int device;
  bool blocking;  // it takes turns with its device's default stream
  std::deque<Task> tasks = {};
  long queued = 0;
  long finished = 0;

  void runUntil(long position) {
    while (finished < position) {
      const Task task = std::move(tasks.front());
      tasks.pop_front();
      if (!task.isWait) expose(task.reach);
      task.work();
      ++finished;
    }
  }
};

struct CUevent_st {
  using Time = std::chrono::steady_clock::time_point;

  int device;
  std::shared_ptr<CUstream_st> stream = {};
  long position = 0;
  std::shared_ptr<Time> reached = {};

  bool isPending() const { return stream && stream->finished < position; }
};

namespace {

using Stream = std::shared_ptr<CUstream_st>;

constexpr size_t longestQueue = 256;

struct Streams {
  Stream defaults[deviceCount];
  std::map<cudaStream_t, Stream> all;

  Streams() {
    for (int device = 0; device < deviceCount; ++device) defaults[device] = add(device, true);
  }
  Stream add(int device, bool blocking) {
    auto stream = std::make_shared<CUstream_st>(CUstream_st{device, blocking});
    return all[stream.get()] = stream;
  }
};

Streams& streams = *new Streams;  // never destroyed, since tensors may be freed at exit

Stream find(cudaStream_t handle) { return handle ? streams.all.at(handle) : streams.defaults[currentDevice()]; }

void queueWait(CUstream_st& stream, const Stream& other, long position) {
  if (other->finished >= position) return;
  stream.tasks.push_back({[other, position] { other->runUntil(position); }, {}, true});
  ++stream.queued;
}

void takeTurn(const Stream& stream) {
  if (!stream->blocking) return;
  const Stream& byDefault = streams.defaults[stream->device];
  if (stream != byDefault) return queueWait(*stream, byDefault, byDefault->queued);
  for (const auto& [handle, other] : streams.all) {
    if (other != stream && other->blocking && other->device == stream->device) queueWait(*stream, other, other->queued);
  }
}

void queue(const Stream& stream, CUstream_st::Task task) {
  static const bool atOnce = std::getenv("CUDA_LAUNCH_BLOCKING");
  takeTurn(stream);
  stream->tasks.push_back(std::move(task));
  ++stream->queued;
  if (atOnce || stream->tasks.size() > longestQueue) stream->runUntil(stream->queued);
}

// Each query moves the stream on by one task, so that a polling loop ends.
cudaError_t query(CUstream_st& stream, long position) {
  if (stream.finished >= position) return cudaSuccess;
  stream.runUntil(stream.finished + 1);
  return cudaErrorNotReady;
}

}  // namespace

bool standin::enqueue(cudaStream_t handle, std::function<void()> work) {
  const Call call;
  const Stream stream = find(handle);
  if (stream->device != currentDevice()) {
    fail(cudaErrorInvalidResourceHandle);
    return false;
  }
  queue(stream, {std::move(work), reachableDevices(), false});
  return true;
}

void standin::enqueueCopy(cudaStream_t handle, std::function<void()> work) {
  queue(find(handle), {std::move(work), allDevices, false});
}

void standin::finishDevice(int device) {
  for (const auto& [handle, stream] : streams.all) {
    if (stream->device == device) stream->runUntil(stream->queued);
  }
}

cudaError_t cudaDeviceSynchronize() {
  const Call call;
  finishDevice(currentDevice());
  return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* handle) { return cudaStreamCreateWithFlags(handle, cudaStreamDefault); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* handle, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(handle, flags);
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* handle, unsigned flags) {
  const Call call;
  *handle = streams.add(currentDevice(), !(flags & cudaStreamNonBlocking)).get();
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  const Call call;
  if (!streams.all.contains(handle)) return fail(cudaErrorInvalidResourceHandle);
  handle->runUntil(handle->queued);
  streams.all.erase(handle);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  const Call call;
  const Stream stream = find(handle);
  if (!handle) takeTurn(stream);
  stream->runUntil(stream->queued);
  return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  const Call call;
  const Stream stream = find(handle);
  return query(*stream, stream->queued);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned /*flags*/) {
  const Call call;
  if (event->isPending()) queueWait(*find(handle), event->stream, event->position);
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/) {
  *event = new CUevent_st{currentDevice()};
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const Call call;
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
  const Call call;
  const Stream stream = find(handle);
  if (stream->device != event->device) return fail(cudaErrorInvalidResourceHandle);
  event->reached = std::make_shared<CUevent_st::Time>();
  queue(stream, {[reached = event->reached] { *reached = std::chrono::steady_clock::now(); }, {}, true});
  event->stream = stream;
  event->position = stream->queued;
  return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  const Call call;
  return event->stream ? query(*event->stream, event->position) : cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const Call call;
  if (event->stream) event->stream->runUntil(event->position);
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  const Call call;
  if (!start->stream || !end->stream) return fail(cudaErrorInvalidResourceHandle);
  if (start->isPending() || end->isPending()) return cudaErrorNotReady;
  *milliseconds = std::chrono::duration<float, std::milli>(*end->reached - *start->reached).count();
  return cudaSuccess;
}
