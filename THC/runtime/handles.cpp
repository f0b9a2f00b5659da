// The handles of cuBLAS and cuSPARSE, and the scratch space of each stream. All are made on first use.
#include <cstdint>

#include "TH/exports/guard.hpp"
#include "THC/runtime/arrays.hpp"
#include "THC/runtime/devices.hpp"
#include "THC/runtime/memory.hpp"
#include "THC/runtime/streams.hpp"

namespace rk::cuda {
namespace {

using Resources = THCCudaResourcesPerDevice;

// Where a state keeps one library's handles.
template <class Handle, class Status>
struct Handles {
  int THCState::* reserved;
  THCThreadLocal THCState::* chosen;
  int Resources::* made;
  Handle* Resources::* handles;
  Status (*create)(Handle*);

  void reserve(THCState* state, int count) const {
    const std::scoped_lock lock(resourceMutex());
    state->*reserved = std::max(state->*reserved, count);
  }

  void requireIndex(THCState* state, int index) const {
    require(index >= 1 && index <= initialised(state).*reserved, "{} is not a valid handle: they run from 1 to {}",
            index, state->*reserved);
  }

  int currentIndex(THCState* state) const {
    return std::max(1, int(reinterpret_cast<intptr_t>(THCThreadLocal_get(initialised(state).*chosen))));
  }

  void choose(THCState* state, int index) const {
    requireIndex(state, index);
    THCThreadLocal_set(state->*chosen, reinterpret_cast<void*>(intptr_t{index}));  // NOLINT(performance-no-int-to-ptr)
  }

  Handle get(THCState* state, int device, int index) const {
    requireDevice(state, device);
    const std::scoped_lock lock(resourceMutex());
    requireIndex(state, index);
    Resources& resources = state->resourcesPerDevice[device];
    for (int& count = resources.*made; count < index; ++count) {
      growArray(resources.*handles, count, count + 1);
      const OnDevice on(device);
      Handle* slot = resources.*handles + count;
      if (create(slot) == Status{}) continue;
      // A handle takes device memory, which the cache may be holding.
      cudaGetLastError();
      emptyCache(*state);
      check(create(slot));
    }
    return (resources.*handles)[index - 1];
  }

  Handle current(THCState* state) const { return get(state, currentDevice(), currentIndex(state)); }
};

constexpr Handles blas{&THCState::numUserBlasHandles, &THCState::currentPerDeviceBlasHandle, &Resources::numBlasHandles,
                       &Resources::blasHandles, cublasCreate};
constexpr Handles sparse{&THCState::numUserSparseHandles, &THCState::currentPerDeviceSparseHandle,
                         &Resources::numSparseHandles, &Resources::sparseHandles, cusparseCreate};

void* scratchSpace(THCState* state, int device, int stream) {
  requireDevice(state, device);
  const std::scoped_lock lock(resourceMutex());
  requireStreamIndex(state, stream);
  const Resources& resources = state->resourcesPerDevice[device];
  void*& space = resources.devScratchSpacePerStream[stream];
  if (!space) {
    const OnDevice on(device);
    check(cudaMalloc(&space, resources.scratchSpacePerStream));
  }
  return space;
}

size_t scratchSpaceSize(THCState* state, int device) {
  requireDevice(state, device);
  return state->resourcesPerDevice[device].scratchSpacePerStream;
}

}  // namespace

cublasContext* blasOf(Device device) {
  cublasHandle_t handle = blas.current(device.state);
  check(cublasSetStream(handle, streamOf(device)));
  return handle;
}

}  // namespace rk::cuda

using namespace rk;
using namespace rk::cuda;

#define RK_EXPORT_HANDLES(Name, Result, kind)                                                      \
  void THCState_reserve##Name##Handles(THCState* state, int count) { kind.reserve(state, count); } \
  int THCState_getNum##Name##Handles(THCState* state) { return state->*kind.reserved; }            \
  Result THCState_getDevice##Name##Handle(THCState* state, int device, int index) {                \
    return guard([&] { return kind.get(state, device, index); });                                  \
  }                                                                                                \
  Result THCState_getCurrent##Name##Handle(THCState* state) {                                      \
    return guard([&] { return kind.current(state); });                                             \
  }                                                                                                \
  int THCState_getCurrent##Name##HandleIndex(THCState* state) {                                    \
    return guard([&] { return kind.currentIndex(state); });                                        \
  }                                                                                                \
  void THCState_setCurrent##Name##HandleIndex(THCState* state, int index) {                        \
    guard([&] { kind.choose(state, index); });                                                     \
  }
RK_EXPORT_HANDLES(Blas, cublasHandle_t, blas)
RK_EXPORT_HANDLES(Sparse, cusparseHandle_t, sparse)

void* THCState_getDeviceScratchSpace(THCState* state, int device, int stream) {
  return guard([&] { return scratchSpace(state, device, stream); });
}
void* THCState_getCurrentDeviceScratchSpace(THCState* state) {
  return guard([&] {
    const int stream = currentStreamIndex(state);
    return stream < 0 ? nullptr : scratchSpace(state, currentDevice(), stream);
  });
}
size_t THCState_getDeviceScratchSpaceSize(THCState* state, int device) {
  return guard([&] { return scratchSpaceSize(state, device); });
}
size_t THCState_getCurrentDeviceScratchSpaceSize(THCState* state) {
  return guard([&] { return scratchSpaceSize(state, currentDevice()); });
}
