#include "THC/runtime/devices.hpp"

#include "TH/exports/guard.hpp"
#include "THCHalf.h"

namespace rk::cuda {
namespace {

bool canAccess(int device, int peer) {
  int can = 0;
  check(cudaDeviceCanAccessPeer(&can, device, peer));
  return can;
}

// Access belongs to the process, so another state may have changed it already.
cudaError_t changeAccess(int device, int peer, bool enabled) {
  const OnDevice on(device);
  const cudaError_t status = enabled ? cudaDeviceEnablePeerAccess(peer, 0) : cudaDeviceDisablePeerAccess(peer);
  if (status != cudaSuccess) cudaGetLastError();
  return status == cudaErrorPeerAccessAlreadyEnabled || status == cudaErrorPeerAccessNotEnabled ? cudaSuccess : status;
}

int& accessOf(THCState* state, int device, int peer) {
  requireDevice(state, device);
  requireDevice(state, peer);
  return state->p2pAccessEnabled[device][peer];
}

void setPeerAccess(THCState* state, int device, int peer, bool enabled) {
  int& access = accessOf(state, device, peer);
  if (device == peer) return require(enabled, "device {} cannot lose access to itself", device + 1);
  const bool possible = canAccess(device, peer);
  require(possible || !enabled, "p2p access not supported for {} accessing {}", device + 1, peer + 1);
  const std::scoped_lock lock(resourceMutex());
  if (possible) check(changeAccess(device, peer, enabled));
  access = enabled;
}

int capability(THCState* state) {
  return guard([&] { return 10 * propertiesOf({state}).major + propertiesOf({state}).minor; });
}

}  // namespace

THCState& initialised(THCState* state) {
  require(state && state->numDevices > 0, "the THCState has not been through THCudaInit");
  return *state;
}

void requireDevice(THCState* state, int device) {
  require(device >= 0 && device < initialised(state).numDevices, "{} is not a device", device + 1L);
}

std::mutex& resourceMutex() {
  static std::mutex mutex;
  return mutex;
}

int currentDevice() {
  int device = 0;
  check(cudaGetDevice(&device));
  return device;
}

const cudaDeviceProp& propertiesOf(Device device) {
  return initialised(device.state).deviceProperties[currentDevice()];
}

bool hasPeerAccess(THCState* state, int device, int peer) {
  int& access = accessOf(state, device, peer);
  const std::scoped_lock lock(resourceMutex());
  if (access < 0) {
    const cudaError_t status = canAccess(device, peer) ? changeAccess(device, peer, true) : cudaErrorTooManyPeers;
    if (status != cudaErrorTooManyPeers) check(status);
    access = status == cudaSuccess;
  }
  return access;
}

}  // namespace rk::cuda

using namespace rk;
using namespace rk::cuda;

int THCState_getNumDevices(THCState* state) { return state->numDevices; }
cudaDeviceProp* THCState_getCurrentDeviceProperties(THCState* state) {
  return guard([&] { return const_cast<cudaDeviceProp*>(&propertiesOf({state})); });
}

int THCState_getPeerToPeerAccess(THCState* state, int device, int peer) {
  return guard([&] { return hasPeerAccess(state, device, peer); });
}
void THCState_setPeerToPeerAccess(THCState* state, int device, int peer, int enable) {
  guard([&] { setPeerAccess(state, device, peer, enable); });
}
int THCState_getKernelPeerToPeerAccessEnabled(THCState* state) { return state->p2pKernelAccessEnabled; }
void THCState_setKernelPeerToPeerAccessEnabled(THCState* state, int enable) { state->p2pKernelAccessEnabled = enable; }

int THC_nativeHalfInstructions(THCState* state) { return capability(state) >= 53; }
int THC_fastHalfInstructions(THCState* state) { return capability(state) >= 53 && capability(state) != 61; }
