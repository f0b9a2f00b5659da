// The functions of `cutorch` that choose and describe devices, and that seed their generators.
#include "lua/libcutorch/parts.hpp"

namespace rk::binding {
namespace {

int setDevice(lua_State* L) {
  THCudaCheck(cudaSetDevice(checkDevice(L, 1)));
  return 0;
}

int synchronize(lua_State*) {
  THCudaCheck(cudaDeviceSynchronize());
  return 0;
}

template <cudaError_t (*query)(int*)>
int version(lua_State* L) {
  int number = 0;
  THCudaCheck(query(&number));
  return returnNumber(L, number);
}

template <int (*query)(THCState*)>
int ask(lua_State* L) {
  return returnBoolean(L, query(stateOf(L)));
}

int getProperties(lua_State* L) {
  const int device = checkDevice(L, 1);
  cudaDeviceProp properties;
  THCudaCheck(cudaGetDeviceProperties(&properties, device));
  lua_newtable(L);
  lua_pushstring(L, properties.name);
  lua_setfield(L, -2, "name");
  const auto set = [L](const char* name, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, name);
  };
#define RK_SET(field) set(#field, properties.field)
  RK_SET(canMapHostMemory), RK_SET(integrated), RK_SET(major), RK_SET(minor), RK_SET(maxTexture1D);
  RK_SET(maxThreadsPerBlock), RK_SET(memPitch), RK_SET(multiProcessorCount), RK_SET(pciBusID), RK_SET(pciDeviceID);
  RK_SET(pciDomainID), RK_SET(regsPerBlock), RK_SET(sharedMemPerBlock), RK_SET(textureAlignment);
  RK_SET(totalConstMem), RK_SET(totalGlobalMem), RK_SET(warpSize);
#undef RK_SET
  // CUDA 13 gives these only as attributes.
  for (const auto& [name, attribute] : {std::pair{"clockRate", cudaDevAttrClockRate},
                                        {"computeMode", cudaDevAttrComputeMode},
                                        {"deviceOverlap", cudaDevAttrGpuOverlap},
                                        {"kernelExecTimeoutEnabled", cudaDevAttrKernelExecTimeout},
                                        {"maxTexture1DLinear", cudaDevAttrMaxTexture1DLinearWidth}}) {
    int value = 0;
    THCudaCheck(cudaDeviceGetAttribute(&value, attribute, device));
    set(name, value);
  }
  return 1;
}

int getPeerAccess(lua_State* L) {
  const int device = checkDevice(L, 1);
  return returnBoolean(L, THCState_getPeerToPeerAccess(stateOf(L), device, checkDevice(L, 2)));
}

int setPeerAccess(lua_State* L) {
  const int device = checkDevice(L, 1);
  THCState_setPeerToPeerAccess(stateOf(L), device, checkDevice(L, 2), lua_toboolean(L, 3));
  return 0;
}

int setKernelPeerAccess(lua_State* L) {
  THCState_setKernelPeerToPeerAccessEnabled(stateOf(L), lua_toboolean(L, 1));
  return 0;
}

template <unsigned long long (*seed)(THCState*)>
int giveSeed(lua_State* L) {
  return returnNumber(L, static_cast<double>(seed(stateOf(L))));
}

template <void (*seed)(THCState*, unsigned long long)>
int takeSeed(lua_State* L) {
  const double number = luaL_checknumber(L, 1);
  seed(stateOf(L), number >= 0x1p63 && number < 0x1p64 ? static_cast<unsigned long long>(number) : toLong(number));
  return 0;
}

int getRandomState(lua_State* L) {
  THCRandom_getRNGState(stateOf(L), pushNewTensor(L, *familyOf(L).masks->host));
  return 1;
}

int setRandomState(lua_State* L) {
  THCRandom_setRNGState(stateOf(L), checkTensor(L, 1, *familyOf(L).masks->host));
  return 0;
}

}  // namespace

void addDeviceFunctions(lua_State* L, const Family& floats) {
  addFunctions(L, &floats,
               {{"getDeviceCount", [](lua_State* L) { return returnNumber(L, THCState_getNumDevices(stateOf(L))); }},
                {"getDevice", [](lua_State* L) { return returnNumber(L, currentDevice() + 1); }},
                {"setDevice", setDevice},
                {"synchronize", synchronize},
                {"getDeviceProperties", getProperties},
                {"getRuntimeVersion", version<cudaRuntimeGetVersion>},
                {"getDriverVersion", version<cudaDriverGetVersion>},
                {"hasHalfInstructions", ask<THC_nativeHalfInstructions>},
                {"hasFastHalfInstructions", ask<THC_fastHalfInstructions>},
                {"isCachingAllocatorEnabled", ask<THCState_isCachingAllocatorEnabled>},
                {"getPeerToPeerAccess", getPeerAccess},
                {"setPeerToPeerAccess", setPeerAccess},
                {"getKernelPeerToPeerAccess", ask<THCState_getKernelPeerToPeerAccessEnabled>},
                {"setKernelPeerToPeerAccess", setKernelPeerAccess},
                {"seed", giveSeed<THCRandom_seed>},
                {"seedAll", giveSeed<THCRandom_seedAll>},
                {"initialSeed", giveSeed<THCRandom_initialSeed>},
                {"manualSeed", takeSeed<THCRandom_manualSeed>},
                {"manualSeedAll", takeSeed<THCRandom_manualSeedAll>},
                {"getRNGState", getRandomState},
                {"setRNGState", setRandomState}});
}

}  // namespace rk::binding
