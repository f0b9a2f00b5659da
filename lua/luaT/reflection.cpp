// The functions that the torch package offers for looking at classes and objects.
#include <cstdint>

#include "lua/luaT/internal.hpp"

using namespace rk::luat;

namespace {

// Pushes a field that the class on top of the stack holds itself, not by inheritance.
int pushOwnField(lua_State* L, const char* field) {
  lua_pushstring(L, field);
  lua_rawget(L, -2);
  return 1;
}

bool pushNamedClass(lua_State* L, int nameIndex) {
  return luaT_pushmetatable(L, luaL_checkstring(L, nameIndex)) && lua_istable(L, -1);
}

// The pointer that an FFI value, or the userdata of an object, holds.
void* heldPointer(lua_State* L, int index) {
  luaL_argcheck(L, lua_type(L, index) == cdataType || luaT_typename(L, index), index, "Torch object expected");
  return *static_cast<void* const*>(lua_topointer(L, index));
}

void checkHasEnvironment(lua_State* L) {
  if (!lua_isfunction(L, 1) && lua_type(L, 1) != LUA_TUSERDATA) luaT_typerror(L, 1, "function or userdata");
}

}  // namespace

int luaT_lua_getmetatable(lua_State* L) { return pushNamedClass(L, 1); }
int luaT_lua_getconstructortable(lua_State* L) { return pushNamedClass(L, 1) ? pushOwnField(L, "__constructor") : 0; }

int luaT_lua_factory(lua_State* L) {
  if (pushNamedClass(L, 1)) return pushOwnField(L, "__factory");
  lua_pushnil(L);
  return 1;
}

int luaT_lua_setmetatable(lua_State* L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  if (!pushNamedClass(L, 2)) return luaL_error(L, "unknown typename %s", lua_tostring(L, 2));
  if (lua_getmetatable(L, 3)) {  // a subclass, which may have gained a hook through rawset
    pushHelper(L, "settle");
    lua_pushvalue(L, 3);
    lua_call(L, 1, 0);
    lua_pop(L, 1);
  }
  lua_setmetatable(L, 1);
  lua_settop(L, 1);
  return 1;
}

int luaT_lua_typename(lua_State* L) {
  luaL_checkany(L, 1);
  const char* name = luaT_typename(L, 1);
  if (name) lua_pushstring(L, name);
  return name != nullptr;
}

int luaT_lua_version(lua_State* L) {
  luaL_checkany(L, 1);
  if (lua_type(L, 1) != cdataType) return lua_getmetatable(L, 1) ? pushOwnField(L, "__version") : 0;
  const char* name = luaT_typename(L, 1);
  return name && luaT_pushmetatable(L, name) ? pushOwnField(L, "__version") : 0;
}

int luaT_lua_isequal(lua_State* L) {
  const bool boxes = lua_isuserdata(L, 1) && lua_isuserdata(L, 2);
  lua_pushboolean(L, boxes ? heldPointer(L, 1) == heldPointer(L, 2) : lua_istable(L, 1) && lua_rawequal(L, 1, 2));
  return 1;
}

int luaT_lua_pointer(lua_State* L) {
  const void* address = nullptr;
  switch (lua_type(L, 1)) {
    case cdataType:
    case LUA_TUSERDATA: address = heldPointer(L, 1); break;
    case LUA_TSTRING:
    case LUA_TNUMBER: address = lua_tostring(L, 1); break;
    case LUA_TTABLE:
    case LUA_TTHREAD:
    case LUA_TFUNCTION: address = lua_topointer(L, 1); break;
    default: return luaT_typerror(L, 1, "Torch object, table, thread, cdata or function");
  }
  const auto number = reinterpret_cast<uintptr_t>(address);
  luaL_argcheck(L, number >> 53 == 0, 1, "the address does not fit in a Lua number");
  lua_pushnumber(L, static_cast<lua_Number>(number));
  return 1;
}

int luaT_lua_pushudata(lua_State* L) {
  const char* tname = luaL_checkstring(L, 2);
  if (lua_type(L, 1) == cdataType) {
    luaT_pushudata(L, heldPointer(L, 1), tname);
  } else {
    if (!lua_isnumber(L, 1)) luaT_typerror(L, 1, "number or cdata");
    luaT_pushudata(L, reinterpret_cast<void*>(luaT_tolong(L, 1)), tname);
  }
  return 1;
}

int luaT_lua_getenv(lua_State* L) {
  checkHasEnvironment(L);
  lua_getfenv(L, 1);
  return 1;
}

int luaT_lua_setenv(lua_State* L) {
  checkHasEnvironment(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_settop(L, 2);
  lua_setfenv(L, 1);
  return 0;
}
