// The parts of libcutorch. Those that take a Lua state expect the `cutorch` table on top of its stack.
#pragma once

#include "THC.h"
#include "lua/binding/elements.hpp"
#include "lua/binding/parts.hpp"

// THC's name for something of an element type: RK_CUDA_NAME(Float, Tensor) is THCudaTensor.
#define RK_CUDA_NAME(Type, rest) TH_CONCAT_2(RK_CUDA_PREFIX_##Type, rest)
#define RK_CUDA_PREFIX_Byte THCudaByte
#define RK_CUDA_PREFIX_Char THCudaChar
#define RK_CUDA_PREFIX_Short THCudaShort
#define RK_CUDA_PREFIX_Int THCudaInt
#define RK_CUDA_PREFIX_Long THCudaLong
#define RK_CUDA_PREFIX_Float THCuda
#define RK_CUDA_PREFIX_Double THCudaDouble
#define RK_CUDA_PREFIX_Half THCudaHalf

namespace rk::binding {

ElementTypes makeDeviceTypes(THCState* state);

// `getDevice` and `copyAsync`.
void addDeviceMethods(lua_State* L, const Families& families);

// Their functions are closed over the float family, which leads to the state.
void addDeviceFunctions(lua_State* L, const Family& floats);
void addStreamFunctions(lua_State* L, const Family& floats);
void addMemoryFunctions(lua_State* L, const Family& floats);

inline THCState* stateOf(lua_State* L) { return familyOf(L).type->state; }

// Lua counts devices from one.
inline int checkDevice(lua_State* L, int index) {
  const long number = checkLong(L, index);
  if (number < 1 || number > THCState_getNumDevices(stateOf(L))) {
    luaL_error(L, "%s is not a device; there are %d", lua_tostring(L, index), THCState_getNumDevices(stateOf(L)));
  }
  return static_cast<int>(number - 1);
}

inline int currentDevice() {
  int device = 0;
  THCudaCheck(cudaGetDevice(&device));
  return device;
}

}  // namespace rk::binding
