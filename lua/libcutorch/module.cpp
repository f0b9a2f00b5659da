// The entry point of `require 'libcutorch'`.
#include <new>

#include "lua/libcutorch/parts.hpp"

namespace rk::binding {
namespace {

// The Lua state owns it. Finalisers run newest first, so it outlasts every device tensor.
struct Devices {
  THCState* state = nullptr;
  bool isInitialized = false;
  ElementTypes types{};
  Families families{};
};

int closeDevices(lua_State* L) {
  auto& devices = *static_cast<Devices*>(lua_touserdata(L, 1));
  if (devices.isInitialized) THCudaShutdown(devices.state);
  THCState_free(devices.state);
  return 0;
}

// Raises an error if there is no driver or no device, and then leaves nothing behind.
Devices& openDevices(lua_State* L) {
  static_assert(std::is_trivially_destructible_v<Devices>);
  Devices& devices = *new (lua_newuserdata(L, sizeof(Devices))) Devices{.state = THCState_alloc()};
  lua_newtable(L);
  addFunctions(L, nullptr, {{"__gc", closeDevices}});
  lua_setmetatable(L, -2);

  THCudaInit(devices.state);
  devices.isInitialized = true;
  devices.types = makeDeviceTypes(devices.state);
  luaL_ref(L, LUA_REGISTRYINDEX);
  return devices;
}

Module& findModule(lua_State* L) {
  lua_getfield(L, LUA_REGISTRYINDEX, kModuleKey);
  auto* module = static_cast<Module*>(lua_touserdata(L, -1));
  if (!module) luaL_error(L, "libcutorch needs Rekindle's torch package; require that first");
  lua_pop(L, 1);
  return *module;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int luaopen_libcutorch(lua_State* L) {
  Module& module = findModule(L);
  Devices& devices = openDevices(L);
  defineFamilies(L, module, devices.families, devices.types);
  module.deviceFamilies = devices.families;
  addDeviceMethods(L, devices.families);

  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setglobal(L, "cutorch");
  lua_pushlightuserdata(L, devices.state);
  lua_setfield(L, -2, "_state");
  const Family& floats = devices.families[Float];
  addDeviceFunctions(L, floats);
  addStreamFunctions(L, floats);
  addMemoryFunctions(L, floats);
  return 1;
}

}  // namespace rk::binding
