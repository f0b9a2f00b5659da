// Devices, peer access and errors.
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <utility>

#include "machine.hpp"

namespace standin {
namespace {

std::recursive_mutex mutex;
int callDepth = 0;
Devices peers[deviceCount];
thread_local int current = 0;
thread_local cudaError_t lastError = cudaSuccess;

bool isDevice(int device) { return device >= 0 && device < deviceCount; }

cudaError_t setPeer(int peer, bool enabled, cudaError_t ifUnchanged) {
  const Call call;
  if (!isDevice(peer) || peer == current) return fail(cudaErrorInvalidDevice);
  if (peers[current][peer] == enabled) return fail(ifUnchanged);
  peers[current][peer] = enabled;
  return cudaSuccess;
}

}  // namespace

Call::Call() : lock_(mutex) { ++callDepth; }
Call::~Call() {
  if (--callDepth == 0) expose({});
}

int currentDevice() { return current; }
Devices reachableDevices() { return Devices(peers[current]).set(current); }
cudaError_t fail(cudaError_t error) { return lastError = error; }

Shuffle shuffle(long count) {
  static std::minstd_rand random;
  // A short step, forwards or backwards, keeps a long launch in the cache.
  long step = 2 + long(random() % 7);
  while (std::gcd(step, count) != 1) ++step;
  step %= count;
  return {long(random()) % count, random() % 2 ? step : count - step};
}

}  // namespace standin

using namespace standin;

cudaError_t cudaGetDeviceCount(int* count) {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (visible && !*visible) return fail(cudaErrorNoDevice);
  *count = deviceCount;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = current;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  if (!isDevice(device)) return fail(cudaErrorInvalidDevice);
  current = device;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (!isDevice(device)) return fail(cudaErrorInvalidDevice);
  *properties = {};
  std::strcpy(properties->name, "Host stand-in");
  properties->major = 7;
  properties->minor = 5;
  properties->totalGlobalMem = bytesPerDevice;
  properties->sharedMemPerBlock = 48 << 10;
  properties->multiProcessorCount = 2;
  properties->warpSize = 32;
  properties->maxThreadsPerBlock = properties->maxThreadsPerMultiProcessor = 1024;
  properties->unifiedAddressing = properties->canMapHostMemory = properties->managedMemory = 1;
  properties->pciBusID = device;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (!isDevice(device)) return fail(cudaErrorInvalidDevice);
  constexpr int kilohertz = 1'000'000;
  *value = attribute == cudaDevAttrClockRate ? kilohertz : 0;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  if (!isDevice(device) || !isDevice(peer)) return fail(cudaErrorInvalidDevice);
  *can = device != peer;
  return cudaSuccess;
}
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return setPeer(peer, true, cudaErrorPeerAccessAlreadyEnabled);
}
cudaError_t cudaDeviceDisablePeerAccess(int peer) { return setPeer(peer, false, cudaErrorPeerAccessNotEnabled); }

cudaError_t cudaGetLastError() { return std::exchange(lastError, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return lastError; }

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
    case cudaSuccess: return "no error";
    case cudaErrorMemoryAllocation: return "out of memory";
    case cudaErrorNoDevice: return "no CUDA-capable device is detected";
    case cudaErrorInvalidDevice: return "invalid device ordinal";
    case cudaErrorInvalidResourceHandle: return "invalid resource handle";
    default: return "invalid argument";
  }
}
