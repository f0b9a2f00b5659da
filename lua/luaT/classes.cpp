// Defining classes, and taking their names apart.
#include <string_view>

#include "classes_source.hpp"
#include "lua/luaT/internal.hpp"

using namespace rk::luat;

namespace {

constexpr auto npos = std::string_view::npos;

// "a.b" of "a.b.Name", and nothing of "Name".
std::string_view moduleOf(std::string_view name) {
  const size_t dot = name.rfind('.');
  return name.substr(0, dot == npos ? 0 : dot);
}

int copyOut(std::string_view text, char* buffer) {
  buffer[text.copy(buffer, text.size())] = '\0';
  return !text.empty();
}

void pushOptional(lua_State* L, lua_CFunction function) { function ? lua_pushcfunction(L, function) : lua_pushnil(L); }

void checkOptional(lua_State* L, int index, int type) {
  if (!lua_isnil(L, index)) luaL_checktype(L, index, type);
}

}  // namespace

void rk::luat::pushHelper(lua_State* L, const char* name) {
  constexpr const char* key = "luaT helpers";
  if (!luaT_pushmetatable(L, key)) {
    if (luaL_loadbuffer(L, classesSource, sizeof classesSource - 1, "=luaT")) lua_error(L);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    lua_pushcfunction(L, luaT_lua_typename);
    lua_pushcfunction(L, luaT_lua_isequal);
    lua_call(L, 3, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, key);
  }
  lua_getfield(L, -1, name);
  lua_replace(L, -2);
}

const char* luaT_classrootname(const char* tname) { return tname + (std::string_view(tname).rfind('.') + 1); }
int luaT_fullparentname(const char* tname, char* module) { return copyOut(moduleOf(tname), module); }
int luaT_classmodulename(const char* tname, char* module) { return luaT_fullparentname(tname, module); }

int luaT_outerparentname(const char* tname, char* module) {
  const std::string_view name = tname;
  copyOut(name.substr(0, name.find('.')), module);
  return name.find('.') != npos;
}

int luaT_innerparentname(const char* tname, char* module) {
  const std::string_view path = moduleOf(tname);
  return copyOut(path.substr(path.rfind('.') + 1), module);
}

void luaT_getinnerparent(lua_State* L, const char* tname) {
  const std::string_view name = tname;
  lua_pushglobaltable(L);
  for (size_t start = 0, dot; (dot = name.find('.', start)) != npos; start = dot + 1) {
    lua_pushlstring(L, tname + start, dot - start);
    lua_gettable(L, -2);
    lua_replace(L, -2);
    if (lua_istable(L, -1)) continue;
    lua_pushlstring(L, tname, dot);
    luaL_error(L, "cannot define class %s: %s is an invalid module name", tname, lua_tostring(L, -1));
  }
}

int luaT_lua_newmetatable(lua_State* L) {
  enum { name = 1, parent, constructor, destructor, factory, module };
  const char* tname = luaL_checkstring(L, name);
  lua_settop(L, module);
  checkOptional(L, parent, LUA_TSTRING);
  for (int index = constructor; index <= factory; ++index) checkOptional(L, index, LUA_TFUNCTION);
  checkOptional(L, module, LUA_TTABLE);
  if (lua_isnil(L, module)) {
    luaT_getinnerparent(L, tname);
    lua_replace(L, module);
  }

  pushHelper(L, "define");
  for (int index = name; index <= factory; ++index) lua_pushvalue(L, index);
  lua_call(L, factory, 2);
  if (lua_isnil(L, -2)) return luaL_error(L, "%s", lua_tostring(L, -1));
  lua_pop(L, 1);
  rememberClass(L, tname);

  lua_getfield(L, -1, "__constructor");
  lua_setfield(L, module, luaT_classrootname(tname));
  return 1;
}

int luaT_lua_metatype(lua_State* L) {
  luaL_checkstring(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  if (!lua_isnoneornil(L, 3)) {
    pushHelper(L, "cdataName");
    lua_pushvalue(L, 3);
    lua_pushvalue(L, 1);
    lua_call(L, 2, 0);
  }
  forgetClass(L, 2);
  for (int key : {1, 2}) {
    lua_pushvalue(L, key);
    lua_pushvalue(L, 3 - key);
    lua_rawset(L, LUA_REGISTRYINDEX);
  }
  return 0;
}

const char* luaT_newlocalmetatable(lua_State* L, const char* tname, const char* parent_tname, lua_CFunction constructor,
                                   lua_CFunction destructor, lua_CFunction factory, int moduleidx) {
  lua_pushcfunction(L, luaT_lua_newmetatable);
  lua_pushstring(L, tname);
  lua_pushstring(L, parent_tname);
  for (lua_CFunction function : {constructor, destructor, factory}) pushOptional(L, function);
  moduleidx > 0 ? lua_pushvalue(L, moduleidx) : lua_pushnil(L);
  lua_call(L, 6, 1);
  return luaT_typenameid(L, tname);
}

const char* luaT_newmetatable(lua_State* L, const char* tname, const char* parenttname, lua_CFunction constructor,
                              lua_CFunction destructor, lua_CFunction factory) {
  return luaT_newlocalmetatable(L, tname, parenttname, constructor, destructor, factory, 0);
}

void luaT_setfuncs(lua_State* L, const luaL_Reg* l, int nup) { luaL_setfuncs(L, l, nup); }

void luaT_registeratname(lua_State* L, const luaL_Reg* methods, const char* name) {
  luaL_checktype(L, lua_gettop(L), LUA_TTABLE);
  lua_pushstring(L, name);
  lua_rawget(L, -2);
  if (lua_isnil(L, -1)) {
    lua_newtable(L);
    lua_replace(L, -2);
    lua_pushstring(L, name);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
  }
  luaL_setfuncs(L, methods, 0);
  lua_pop(L, 1);
}

void luaT_registeratid(lua_State* L, const luaL_Reg* methods, const char* id) { luaT_registeratname(L, methods, id); }
