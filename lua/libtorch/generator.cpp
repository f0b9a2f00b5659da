// torch.Generator, and the default one, `torch._gen`.
#include "lua/libtorch/parts.hpp"

namespace rk::binding {
namespace {

THGenerator* checkGenerator(lua_State* L) { return static_cast<THGenerator*>(luaT_checkudata(L, 1, torch_Generator)); }

int construct(lua_State* L) {
  luaT_pushudata(L, THGenerator_new(), torch_Generator);
  return 1;
}

int release(lua_State* L) {
  THGenerator_free(checkGenerator(L));
  return 0;
}

int write(lua_State* L) {
  THGenerator* generator = checkGenerator(L);
  THFile_writeByteRaw(checkFile(L, 2), reinterpret_cast<unsigned char*>(generator), sizeof *generator);
  return 0;
}

int read(lua_State* L) {
  THGenerator* generator = checkGenerator(L);
  THGenerator stored;
  const size_t got = THFile_readByteRaw(checkFile(L, 2), reinterpret_cast<unsigned char*>(&stored), sizeof stored);
  if (got != sizeof stored || !THGenerator_isValid(&stored)) luaL_error(L, "damaged file: an invalid generator");
  THGenerator_copy(generator, &stored);
  return 0;
}

}  // namespace

void defineGenerator(lua_State* L, Module& module) {
  defineClass(L, module.generator, torch_Generator, nullptr, construct, release, construct);
  addFunctions(L, nullptr, {{"read", read}, {"write", write}});
  lua_pop(L, 1);
  construct(L);
  lua_setfield(L, -2, "_gen");
}

}  // namespace rk::binding
