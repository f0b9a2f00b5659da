// Publishes the overload table: as methods, in each tensor class's `torch` table, and in `torch` itself.
#include "lua/binding/parts.hpp"
#include "lua/binding/resolver.hpp"

namespace rk::binding {
namespace {

// The upvalues of every function here.
enum Upvalue { kFamily = 1, kFunction, kName, kTableName };

template <class T>
const T& pointee(lua_State* L, int index) {
  return *static_cast<const T*>(lua_touserdata(L, index));
}

int callTyped(lua_State* L) {
  return resolveAndCall(L, pointee<Function>(L, lua_upvalueindex(kFunction)), familyOf(L));
}

// If the metatable on top of the stack is a tensor class's, pushes its `torch` table too; otherwise pops it.
bool pushFunctionTable(lua_State* L) {
  if (lua_istable(L, -1)) {
    lua_pushvalue(L, lua_upvalueindex(kTableName));
    lua_rawget(L, -2);
    if (lua_istable(L, -1)) return true;
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return false;
}

bool pushTablesOfObject(lua_State* L, int index) {
  constexpr int kCdata = 10;  // its class is known by name only
  const int luaType = lua_type(L, index);
  if (luaType == kCdata) {
    const char* name = luaT_typename(L, index);
    return name && luaT_pushmetatable(L, name) && pushFunctionTable(L);
  }
  return (luaType == LUA_TUSERDATA || luaType == LUA_TTABLE) && lua_getmetatable(L, index) && pushFunctionTable(L);
}

bool pushTablesOfList(lua_State* L) {
  if (!lua_istable(L, 1)) return false;
  lua_rawgeti(L, 1, 1);
  const int first = lua_gettop(L);
  const bool found = pushTablesOfObject(L, first);
  lua_remove(L, first);
  return found;
}

// A type's name as the last argument is consumed.
bool pushTablesOfName(lua_State* L) {
  const int last = lua_gettop(L);
  if (last == 0 || lua_type(L, last) != LUA_TSTRING) return false;
  const bool found = luaT_pushmetatable(L, lua_tostring(L, last)) && pushFunctionTable(L);
  if (found) lua_remove(L, last);
  return found;
}

// `torch.name(...)` is the function of that name in the `torch` table of the arguments' class. That is how tensor
// types from other packages join in.
int dispatch(lua_State* L) {
  if (!pushTablesOfObject(L, 1) && !pushTablesOfObject(L, 2) && !pushTablesOfList(L) && !pushTablesOfName(L) &&
      !(pushDefaultMetatable(L, *familyOf(L).module) && pushFunctionTable(L))) {
    return luaL_error(L, "the default tensor type is not a tensor class");
  }
  lua_pushvalue(L, lua_upvalueindex(kName));
  lua_rawget(L, -2);
  if (lua_tocfunction(L, -1) == callTyped) {
    lua_getupvalue(L, -1, kFamily);
    lua_getupvalue(L, -2, kFunction);
    const auto& family = pointee<Family>(L, -2);
    const auto& function = pointee<Function>(L, -1);
    lua_pop(L, 5);
    return resolveAndCall(L, function, family);
  }
  if (!lua_isfunction(L, -1)) {
    lua_getfield(L, -3, "__typename");
    return luaL_error(L, "%s does not implement the torch.%s() function", lua_tostring(L, -1),
                      lua_tostring(L, lua_upvalueindex(kName)));
  }
  lua_insert(L, 1);
  lua_pop(L, 2);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

void publish(lua_State* L, int table, const Function& function, const Family& family, lua_CFunction entry) {
  lua_pushlightuserdata(L, const_cast<Family*>(&family));
  lua_pushlightuserdata(L, const_cast<Function*>(&function));
  lua_pushstring(L, function.name);
  lua_pushliteral(L, "torch");
  lua_pushcclosure(L, entry, kTableName);
  lua_setfield(L, table, function.name);
}

}  // namespace

// `torch.Tensor` is a constructor table, whose own metatable indexes the class's.
bool pushDefaultMetatable(lua_State* L, const Module& module) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, module.reference);
  replaceByField(L, module.tensorKey);
  const bool found = lua_getmetatable(L, -1);
  if (found) replaceByField(L, module.indexKey);
  lua_remove(L, found ? -2 : -1);
  return found;
}

void addMathMethods(lua_State* L, const Family& family) {
  const int metatable = lua_gettop(L), functionTable = metatable + 1;
  lua_newtable(L);
  for (const Function& function : functions()) {
    if (!function.isDispatched || !function.existsFor(*family.type)) continue;
    publish(L, function.form == AsMethod ? metatable : functionTable, function, family, callTyped);
  }
  lua_setfield(L, metatable, "torch");
}

void addMathFunctions(lua_State* L, const Module& module) {
  for (const Function& function : functions()) {
    if (function.form != AsFunction) continue;
    publish(L, lua_gettop(L), function, module.families[Byte], function.isDispatched ? dispatch : callTyped);
  }
}

}  // namespace rk::binding
