// The life of a THCState, and its thread-local slots.
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>

#include "TH/exports/guard.hpp"
#include "THC.h"
#include "THC/runtime/devices.hpp"
#include "THC/runtime/memory.hpp"

namespace rk::cuda {
namespace {

constexpr size_t scratchSpaceBytes = size_t{128} << 10;

int countDevices() {
  int count = 0;
  cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count == 0) status = cudaErrorNoDevice;
  cudaGetLastError();
  // CUDA reports a missing driver as one that is too old.
  require(status != cudaErrorInsufficientDriver,
          "cuda runtime error ({}) : cannot use CUDA: there is no NVIDIA driver, or it is too old for CUDA {}",
          int(status), CUDART_VERSION / 1000);
  require(status == cudaSuccess, "cuda runtime error ({}) : cannot use CUDA: {}", int(status),
          cudaGetErrorString(status));
  return count;
}

void chooseAllocators(THCState& state) {
  const char* setting = std::getenv("THC_CACHING_ALLOCATOR");
  const bool caches = !setting || std::string_view(setting) != "0";
  if (!state.cudaDeviceAllocator) state.cudaDeviceAllocator = caches ? THCCachingAllocator_get() : &plainAllocator;
  if (!state.cudaHostAllocator) state.cudaHostAllocator = caches ? &THCCachingHostAllocator : &THCudaHostAllocator;
  if (!state.cudaUVAAllocator) state.cudaUVAAllocator = &THCUVAAllocator;
}

THCThreadLocal newSlot(void (*atThreadExit)(void*)) {
  THCThreadLocal slot{};
  require(pthread_key_create(&slot, atThreadExit) == 0, "no more thread-local keys are available");
  return slot;
}

void releaseStream(void* stream) { THCStream_free(static_cast<THCStream*>(stream)); }

// It touches no device, since a context takes hundreds of megabytes on each.
void initialise(THCState& state) {
  const int count = countDevices();
  auto properties = std::make_unique<cudaDeviceProp[]>(count);
  for (int device = 0; device < count; ++device) check(cudaGetDeviceProperties(&properties[device], device));

  chooseAllocators(state);
  state.currentPerDeviceBlasHandle = newSlot(nullptr);
  state.currentPerDeviceSparseHandle = newSlot(nullptr);
  state.currentStreams = new THCThreadLocal[count];
  state.resourcesPerDevice = new THCCudaResourcesPerDevice[count]();
  state.p2pAccessEnabled = new int*[count];
  for (int device = 0; device < count; ++device) {
    state.currentStreams[device] = newSlot(releaseStream);
    THCCudaResourcesPerDevice& resources = state.resourcesPerDevice[device];
    resources.streams = new THCStream*[1]{THCStream_defaultStream(device)};
    resources.devScratchSpacePerStream = new void*[1]();
    resources.scratchSpacePerStream = scratchSpaceBytes;
    state.p2pAccessEnabled[device] = new int[count];
    for (int peer = 0; peer < count; ++peer) state.p2pAccessEnabled[device][peer] = peer == device ? 1 : -1;
  }
  state.deviceProperties = properties.release();
  state.rngState = new THCRNGState();
  state.numDevices = count;
  state.numUserStreams = 0;
  state.numUserBlasHandles = state.numUserSparseHandles = 1;
  state.p2pKernelAccessEnabled = 0;
  state.heapDelta = 0;
  postponeCollection(state);
}

void releaseResources(const THCState& state, int device) {
  const THCCudaResourcesPerDevice& resources = state.resourcesPerDevice[device];
  if (resources.numBlasHandles + resources.numSparseHandles > 0) {
    const OnDevice on(device);
    for (int i = 0; i < resources.numBlasHandles; ++i) cublasDestroy(resources.blasHandles[i]);
    for (int i = 0; i < resources.numSparseHandles; ++i) cusparseDestroy(resources.sparseHandles[i]);
  }
  for (int i = 0; i <= state.numUserStreams; ++i) {
    warnOfFailure(plainAllocator.free(nullptr, resources.devScratchSpacePerStream[i]));
    THCStream_free(resources.streams[i]);
  }
  releaseStream(THCThreadLocal_get(state.currentStreams[device]));
  THCThreadLocal_free(state.currentStreams[device]);
  delete[] resources.blasHandles;
  delete[] resources.sparseHandles;
  delete[] resources.devScratchSpacePerStream;
  delete[] resources.streams;
  delete[] state.p2pAccessEnabled[device];
}

// Storages may still be freed afterwards, as they are when a Lua state closes.
void shutDown(THCState& state) {
  for (int device = 0; device < state.numDevices; ++device) releaseResources(state, device);
  THCThreadLocal_free(state.currentPerDeviceBlasHandle);
  THCThreadLocal_free(state.currentPerDeviceSparseHandle);
  delete[] std::exchange(state.currentStreams, nullptr);
  delete[] std::exchange(state.resourcesPerDevice, nullptr);
  delete[] std::exchange(state.p2pAccessEnabled, nullptr);
  delete[] std::exchange(state.deviceProperties, nullptr);
  delete std::exchange(state.rngState, nullptr);
  state.numDevices = 0;
  state.cutorchGCFunction = nullptr;
  emptyCache(state);
}

}  // namespace
}  // namespace rk::cuda

using namespace rk;
using namespace rk::cuda;

THCState* THCState_alloc() {
  return guard([] { return new THCState(); });
}
void THCState_free(THCState* state) { delete state; }

void THCudaInit(THCState* state) {
  const bool ready = guard([&] {
    requireArg(state != nullptr, 1, "must not be null");
    initialise(*state);
    return true;
  });
  if (ready) THCRandom_init(state, state->numDevices, guard([] { return currentDevice(); }));
}

void THCudaShutdown(THCState* state) {
  if (!state || state->numDevices == 0) return;
  THCRandom_shutdown(state);
  guard([&] { shutDown(*state); });
  if (state->cudaHostAllocator == &THCCachingHostAllocator) THCCachingHostAllocator_emptyCache();
}

// The factorisations need no setting up.
void THCMagma_init(THCState* /*state*/) {}

THCRNGState* THCState_getRngState(THCState* state) { return state->rngState; }

THCThreadLocal THCThreadLocal_alloc() {
  return guard([] { return newSlot(nullptr); });
}
void* THCThreadLocal_get(THCThreadLocal slot) { return pthread_getspecific(slot); }
void THCThreadLocal_set(THCThreadLocal slot, void* value) { pthread_setspecific(slot, value); }
void THCThreadLocal_free(THCThreadLocal slot) { pthread_key_delete(slot); }
