// The functions of `cutorch` for streams and cuBLAS handles, and `cutorch.Event`.
#include "lua/libcutorch/parts.hpp"

namespace rk::binding {
namespace {

constexpr char kEvent[] = "cutorch.Event";

int checkInt(lua_State* L, int index) { return clampToInt(checkLong(L, index)); }

template <int (*get)(THCState*)>
int getNumber(lua_State* L) {
  return returnNumber(L, get(stateOf(L)));
}

template <void (*set)(THCState*, int)>
int setNumber(lua_State* L) {
  set(stateOf(L), checkInt(L, 1));
  return 0;
}

int reserveStreams(lua_State* L) {
  THCState_reserveStreams(stateOf(L), checkInt(L, 1), lua_toboolean(L, 2));
  return 0;
}

// Of the current device; without a number, the current one.
cudaStream_t checkStream(lua_State* L, int index) {
  if (lua_isnoneornil(L, index)) return THCState_getCurrentStream(stateOf(L));
  return THCState_getDeviceStream(stateOf(L), currentDevice(), checkInt(L, index));
}

int synchronizeStream(lua_State* L) {
  THCudaCheck(cudaStreamSynchronize(checkStream(L, 1)));
  return 0;
}

int sleep(lua_State* L) {
  THC_sleep(stateOf(L), checkLong(L, 1));
  return 0;
}

// As rocks expect, the object points to a cudaEvent_t.
cudaEvent_t* checkEvent(lua_State* L) { return static_cast<cudaEvent_t*>(luaT_checkudata(L, 1, kEvent)); }

// ([stream]): marks the point that the stream has been given work up to.
int recordEvent(lua_State* L) {
  cudaStream_t stream = checkStream(L, 1);
  auto* event = new cudaEvent_t();
  luaT_pushudata(L, static_cast<void*>(event), kEvent);
  THCudaCheck(cudaEventCreate(event));
  THCudaCheck(cudaEventRecord(*event, stream));
  return 1;
}

int releaseEvent(lua_State* L) {
  const cudaEvent_t* event = checkEvent(L);
  if (*event) THCudaCheckWarn(cudaEventDestroy(*event));
  delete event;
  return 0;
}

// (event [, stream])
int waitOn(lua_State* L) {
  const cudaEvent_t* event = checkEvent(L);
  THCudaCheck(cudaStreamWaitEvent(checkStream(L, 2), *event, 0));
  return 0;
}

}  // namespace

void addStreamFunctions(lua_State* L, const Family& floats) {
  addFunctions(L, &floats,
               {{"reserveStreams", reserveStreams},
                {"getNumStreams", getNumber<THCState_getNumStreams>},
                {"getStream", getNumber<THCState_getCurrentStreamIndex>},
                {"setStream", setNumber<THCState_setCurrentStreamIndex>},
                {"streamSynchronize", synchronizeStream},
                {"reserveBlasHandles", setNumber<THCState_reserveBlasHandles>},
                {"getNumBlasHandles", getNumber<THCState_getNumBlasHandles>},
                {"getBlasHandle", getNumber<THCState_getCurrentBlasHandleIndex>},
                {"setBlasHandle", setNumber<THCState_setCurrentBlasHandleIndex>},
                {"_sleep", sleep}});
  Class event;
  defineClass(L, event, kEvent, &floats, recordEvent, releaseEvent, nullptr);
  addFunctions(L, &floats, {{"waitOn", waitOn}});
  lua_pop(L, 1);
}

}  // namespace rk::binding
