// The functions of `cutorch` about memory: how much is free, collections, and memory that the host shares.
#include "lua/binding/handlers.hpp"
#include "lua/libcutorch/parts.hpp"

namespace rk::binding {
namespace {

int getMemoryUsage(lua_State* L) {
  size_t freeBytes = 0, totalBytes = 0;
  THCudaCheck(THCudaMemGetInfo(stateOf(L), &freeBytes, &totalBytes));
  lua_pushnumber(L, static_cast<double>(freeBytes));
  lua_pushnumber(L, static_cast<double>(totalBytes));
  return 2;
}

int setHeapTracking(lua_State* L) {
  const auto collect = [](void* thread) { collectSoon(static_cast<lua_State*>(thread)); };
  const bool enabled = luaT_checkboolean(L, 1);
  // The thread that errors are raised on lasts, and leads to whichever is running.
  lua_getfield(L, LUA_REGISTRYINDEX, kErrorThreadKey);
  THCSetGCHandler(stateOf(L), enabled ? +collect : nullptr, lua_tothread(L, -1));
  lua_setfield(L, LUA_REGISTRYINDEX, "cutorch collector thread");
  return 0;
}

bool isManaged(const void* address) {
  cudaPointerAttributes attributes{};
  if (address) THCudaCheck(cudaPointerGetAttributes(&attributes, address));
  return attributes.type == cudaMemoryTypeManaged;
}

int isManagedAddress(lua_State* L) { return returnBoolean(L, isManaged(reinterpret_cast<void*>(checkLong(L, 1)))); }

// The memory belongs to the host storage that is its context.
THCDeviceAllocator borrowing{.malloc = [](void*, void**, size_t, cudaStream_t) { return cudaErrorNotSupported; },
                             .realloc = nullptr,
                             .free =
                                 [](void* owner, void*) {
                                   THFloatStorage_free(static_cast<THFloatStorage*>(owner));
                                   return cudaSuccess;
                                 },
                             .emptyCache = nullptr,
                             .cacheInfo = nullptr,
                             .state = nullptr};

// A CudaStorage over the managed memory of a FloatStorage. It keeps that alive, and neither can be resized any more.
int shareWithDevice(lua_State* L) {
  const Family& floats = familyOf(L);
  auto* owner = convert<THFloatStorage*>(checkStorage(L, 1, *floats.host));
  if (!isManaged(owner->data)) raiseArgumentError(L, 1, "not managed memory");
  THCudaStorage* shared =
      THCudaStorage_newWithDataAndAllocator(stateOf(L), owner->data, owner->size, &borrowing, owner);
  THFloatStorage_retain(owner);
  THFloatStorage_clearFlag(owner, TH_STORAGE_RESIZABLE);
  THCudaStorage_clearFlag(stateOf(L), shared, TH_STORAGE_RESIZABLE);
  pushStorage(L, floats, convert<Storage*>(shared));
  return 1;
}

// The FloatStorage that owns a CudaStorage's memory, if one does.
int findHostOwner(lua_State* L) {
  const Family& floats = familyOf(L);
  const auto* shared = convert<THCudaStorage*>(checkStorage(L, 1, floats));
  void* owner = shared->allocator == &borrowing ? shared->allocatorContext : nullptr;
  pushSharedStorage(L, *floats.host, static_cast<Storage*>(owner));
  return 1;
}

}  // namespace

void addMemoryFunctions(lua_State* L, const Family& floats) {
  addFunctions(L, &floats,
               {{"getMemoryUsage", getMemoryUsage},
                {"setHeapTracking", setHeapTracking},
                {"isManagedPtr", isManagedAddress},
                {"_shareWithDevice", shareWithDevice},
                {"_findHostOwner", findHostOwner}});
  luaT_pushudata(L, THCState_getCudaHostAllocator(floats.type->state), "torch.Allocator");
  lua_setfield(L, -2, "CudaHostAllocator");
  luaT_pushudata(L, THCState_getCudaUVAAllocator(floats.type->state), "torch.Allocator");
  lua_setfield(L, -2, "CudaUVAAllocator");
}

}  // namespace rk::binding
