// The entry point of `require 'libtorch'`.
#include <new>

#include "lua/binding/handlers.hpp"
#include "lua/libtorch/parts.hpp"

namespace rk::binding {
namespace {

int closeModule(lua_State* L) {
  static_cast<Module*>(lua_touserdata(L, 1))->spares.close();
  return 0;
}

int registerKey(lua_State* L, const char* key) {
  lua_pushstring(L, key);
  return luaL_ref(L, LUA_REGISTRYINDEX);
}

// The state owns the module, whose address never changes.
Module& createModule(lua_State* L) {
  static_assert(std::is_trivially_destructible_v<Module>);
  Module& module = *new (lua_newuserdata(L, sizeof(Module))) Module;
  lua_newtable(L);
  addFunctions(L, nullptr, {{"__gc", closeModule}});
  lua_setmetatable(L, -2);
  lua_setfield(L, LUA_REGISTRYINDEX, kModuleKey);
  module.generatorKey = registerKey(L, "_gen");
  module.tensorKey = registerKey(L, "Tensor");
  module.indexKey = registerKey(L, "__index");
  return module;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int luaopen_libtorch(lua_State* L) {
  installErrorHandlers(L);
  Module& module = createModule(L);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setglobal(L, "torch");
  lua_pushvalue(L, -1);
  module.reference = luaL_ref(L, LUA_REGISTRYINDEX);

  addUtilities(L, module);
  defineFamilies(L, module, module.families, kElementTypes);
  defineFiles(L, module);
  defineTimer(L);
  defineGenerator(L, module);
  addMathFunctions(L, module);
  luaT_newmetatable(L, "torch.Allocator", nullptr, nullptr, nullptr, nullptr);
  lua_pop(L, 1);
  return 1;
}

}  // namespace rk::binding
