// What the stand-in's files share.
#pragma once

#include <bitset>
#include <mutex>

#include "standin/standin.hpp"

namespace standin {

using Devices = std::bitset<deviceCount>;
inline constexpr Devices allDevices = ~0ULL;

// Held for the length of every call. The outermost hides device memory again when it ends.
class Call {
 public:
  Call();
  ~Call();

 private:
  std::unique_lock<std::recursive_mutex> lock_;
};

// Makes the memory of these devices readable, and that of the others not.
void expose(Devices devices);

int currentDevice();
// The current device and its enabled peers.
Devices reachableDevices();
// Sets the thread's last error, and returns it.
cudaError_t fail(cudaError_t error);

// Queues work that may use the memory of every device, on a stream of any.
void enqueueCopy(cudaStream_t stream, std::function<void()> work);
void finishDevice(int device);

}  // namespace standin
