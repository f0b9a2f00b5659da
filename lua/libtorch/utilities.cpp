// The functions of `torch` that are not about tensors: classes, threads, time and memory.
#include <unistd.h>

#include <ctime>
#include <lua.hpp>

#include "lua/binding/handlers.hpp"
#include "lua/libtorch/parts.hpp"

namespace rk::binding {
namespace {

double secondsSinceEpoch() {
  timespec clock{};
  clock_gettime(CLOCK_REALTIME, &clock);
  return clock.tv_sec + clock.tv_nsec * 1e-9;
}

int tic(lua_State* L) { return returnNumber(L, secondsSinceEpoch()); }
int toc(lua_State* L) { return returnNumber(L, secondsSinceEpoch() - luaL_checknumber(L, 1)); }

int isTerminal(lua_State* L) {
  FILE* file = *static_cast<FILE**>(luaL_checkudata(L, 1, LUA_FILEHANDLE));
  return returnBoolean(L, file && isatty(fileno(file)));
}

int defaultTensorType(lua_State* L) {
  if (!pushDefaultMetatable(L, *familyOf(L).module)) return 0;
  lua_rawget(L, LUA_REGISTRYINDEX);
  return 1;
}

int setThreadCount(lua_State* L) {
  THSetNumThreads(clampToInt(checkLong(L, 1)));
  return 0;
}

int setHeapTracking(lua_State* L) {
  const bool enabled = luaT_checkboolean(L, 1);
  trackHeap(enabled);
  lua_rawgeti(L, LUA_REGISTRYINDEX, familyOf(L).module->reference);
  lua_pushboolean(L, enabled);
  lua_setfield(L, -2, "_heaptracking");
  return 0;
}

int updateErrorHandlers(lua_State* L) {
  installErrorHandlers(L);
  return 0;
}

}  // namespace

void addUtilities(lua_State* L, const Module& module) {
  addFunctions(L, &module.families.front(),
               {{"getdefaulttensortype", defaultTensorType},
                {"isatty", isTerminal},
                {"tic", tic},
                {"toc", toc},
                {"setnumthreads", setThreadCount},
                {"getnumthreads", [](lua_State* L) { return returnNumber(L, THGetNumThreads()); }},
                {"getnumcores", [](lua_State* L) { return returnNumber(L, THGetNumCores()); }},
                {"setheaptracking", setHeapTracking},
                {"updateerrorhandlers", updateErrorHandlers},
                {"newmetatable", luaT_lua_newmetatable},
                {"getmetatable", luaT_lua_getmetatable},
                {"setmetatable", luaT_lua_setmetatable},
                {"metatype", luaT_lua_metatype},
                {"getconstructortable", luaT_lua_getconstructortable},
                {"factory", luaT_lua_factory},
                {"typename", luaT_lua_typename},
                {"version", luaT_lua_version},
                {"isequal", luaT_lua_isequal},
                {"pointer", luaT_lua_pointer},
                {"pushudata", luaT_lua_pushudata},
                {"getenv", luaT_lua_getenv},
                {"setenv", luaT_lua_setenv}});
}

}  // namespace rk::binding
