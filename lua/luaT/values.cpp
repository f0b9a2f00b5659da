// Checked access to plain values and table fields, and memory.
#include <cstdio>
#include <cstdlib>

#include "lua/luaT/internal.hpp"

using namespace rk::luat;

namespace {

// Pushes a field, and raises an error unless `fits` accepts it.
template <class Predicate>
void pushField(lua_State* L, int index, const char* field, const char* expected, Predicate fits) {
  index = absoluteIndex(L, index);
  lua_getfield(L, index, field);
  if (lua_isnil(L, -1)) luaL_error(L, "bad argument #%d (field %s does not exist)", index, field);
  if (!fits(L, -1)) luaL_error(L, "bad argument #%d (field %s is not a %s)", index, field, expected);
}

template <int type>
bool hasType(lua_State* L, int index) {
  return lua_type(L, index) == type;
}

}  // namespace

void* luaT_getfieldcheckudata(lua_State* L, int index, const char* field, const char* tname) {
  void* udata = nullptr;
  pushField(L, index, field, tname, [&](lua_State*, int top) { return udata = luaT_toudata(L, top, tname); });
  return udata;
}

void* luaT_getfieldchecklightudata(lua_State* L, int index, const char* field) {
  pushField(L, index, field, "light userdata", hasType<LUA_TLIGHTUSERDATA>);
  return lua_touserdata(L, -1);
}

double luaT_getfieldchecknumber(lua_State* L, int index, const char* field) {
  pushField(L, index, field, "number", lua_isnumber);
  return lua_tonumber(L, -1);
}

int luaT_getfieldcheckint(lua_State* L, int index, const char* field) {
  return static_cast<int>(luaT_getfieldchecknumber(L, index, field));
}

const char* luaT_getfieldcheckstring(lua_State* L, int index, const char* field) {
  pushField(L, index, field, "string", lua_isstring);
  return lua_tostring(L, -1);
}

int luaT_getfieldcheckboolean(lua_State* L, int index, const char* field) {
  pushField(L, index, field, "boolean", hasType<LUA_TBOOLEAN>);
  return lua_toboolean(L, -1);
}

void luaT_getfieldchecktable(lua_State* L, int index, const char* field) {
  pushField(L, index, field, "table", hasType<LUA_TTABLE>);
}

void luaT_pushlong(lua_State* L, long n) { lua_pushnumber(L, static_cast<lua_Number>(n)); }
long luaT_checklong(lua_State* L, int index) { return static_cast<long>(luaL_checknumber(L, index)); }
long luaT_tolong(lua_State* L, int index) { return static_cast<long>(lua_tonumber(L, index)); }
void luaT_pushinteger(lua_State* L, ptrdiff_t n) { luaT_pushlong(L, n); }
ptrdiff_t luaT_checkinteger(lua_State* L, int index) { return luaT_checklong(L, index); }

int luaT_checkboolean(lua_State* L, int index) {
  if (!lua_isboolean(L, index)) luaT_typerror(L, index, "boolean");
  return lua_toboolean(L, index);
}

int luaT_optboolean(lua_State* L, int index, int def) {
  return lua_isnoneornil(L, index) ? def : luaT_checkboolean(L, index);
}

int luaT_typerror(lua_State* L, int index, const char* tname) {
  index = absoluteIndex(L, index);
  const char* actual = luaT_typename(L, index);
  if (!actual) actual = luaL_typename(L, index);
  return luaL_argerror(L, index, lua_pushfstring(L, "%s expected, got %s", tname, actual));
}

void* luaT_realloc(lua_State* L, void* ptr, ptrdiff_t size) {
  if (size < 0) luaL_error(L, "invalid memory size: %f bytes", static_cast<lua_Number>(size));
  if (size == 0) {
    std::free(ptr);
    return nullptr;
  }
  void* block = std::realloc(ptr, size);
  if (!block) luaL_error(L, "not enough memory for %f bytes", static_cast<lua_Number>(size));
  return block;
}

void* luaT_alloc(lua_State* L, ptrdiff_t size) { return luaT_realloc(L, nullptr, size); }
void luaT_free(lua_State*, void* ptr) { std::free(ptr); }

void luaT_stackdump(lua_State* L) {
  for (int index = 1; index <= lua_gettop(L); ++index) {
    std::printf("%3d. ", index);
    const char* name = luaT_typename(L, index);
    switch (lua_type(L, index)) {
      case LUA_TNIL: std::puts("nil"); break;
      case LUA_TBOOLEAN: std::puts(lua_toboolean(L, index) ? "true" : "false"); break;
      case LUA_TNUMBER: std::printf("%g\n", lua_tonumber(L, index)); break;
      case LUA_TSTRING: std::printf("'%s'\n", lua_tostring(L, index)); break;
      default: std::printf("%s %p\n", name ? name : luaL_typename(L, index), lua_topointer(L, index));
    }
  }
}
