#include "lua/binding/classes.hpp"

#include <cstdarg>

#include "lua/binding/handlers.hpp"
#include "lua/binding/parts.hpp"

namespace rk::binding {
namespace {

void pushClosure(lua_State* L, const Family* family, lua_CFunction function) {
  if (!function) return lua_pushnil(L);
  lua_pushlightuserdata(L, const_cast<Family*>(family));
  lua_pushcclosure(L, function, 1);
}

const Class* classAmong(std::span<const Family> families, const void* metatable) {
  for (const Family& family : families) {
    if (metatable == family.tensor.metatable) return &family.tensor;
    if (metatable == family.storage.metatable) return &family.storage;
  }
  return nullptr;
}

const Class* classWithMetatable(const Module& module, const void* metatable) {
  if (const Class* cls = classAmong(module.families, metatable)) return cls;
  return metatable == module.generator.metatable ? &module.generator : classAmong(module.deviceFamilies, metatable);
}

}  // namespace

void defineClass(lua_State* L, Class& cls, const char* name, const Family* family, lua_CFunction constructor,
                 lua_CFunction destructor, lua_CFunction factory) {
  lua_pushcfunction(L, luaT_lua_newmetatable);
  lua_pushstring(L, name);
  lua_pushnil(L);
  for (lua_CFunction function : {constructor, destructor, factory}) pushClosure(L, family, function);
  lua_call(L, 5, 1);
  lua_pushvalue(L, -1);
  const int reference = luaL_ref(L, LUA_REGISTRYINDEX);
  cls = {name, lua_topointer(L, -1), reference, family};
}

void defineFamilies(lua_State* L, const Module& module, Families& families, const ElementTypes& types) {
  for (const ElementType& type : types) {
    Family& family = families[type.id];
    family.type = &type;
    family.module = &module;
    family.siblings = families.data();
    family.masks = &families[Byte];
    family.indices = &families[Long];
    family.host = &module.families[type.id];
    defineStorage(L, family);
    defineTensor(L, family);
  }
}

void addFunctions(lua_State* L, const Family* family, std::initializer_list<luaL_Reg> functions) {
  for (const luaL_Reg& function : functions) {
    lua_pushstring(L, function.name);
    pushClosure(L, family, function.func);
    lua_rawset(L, -3);
  }
}

// A class's parent is the metatable of its metatable.
const Class* findClass(lua_State* L, int index, const Module& module) {
  constexpr int kDeepestHierarchy = 100;  // a foreign metatable may be its own metatable
  const Class* found = nullptr;
  lua_pushvalue(L, index);
  for (int depth = 0; !found && depth < kDeepestHierarchy && lua_getmetatable(L, -1); ++depth) {
    found = classWithMetatable(module, lua_topointer(L, -1));
    lua_replace(L, -2);
  }
  lua_pop(L, 1);
  return found;
}

void raiseArgumentError(lua_State* L, int argument, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const char* message = lua_pushvfstring(L, format, values);
  va_end(values);
  luaL_argerror(L, argument, message);
  __builtin_unreachable();
}

void raiseTypeError(lua_State* L, int argument, const char* expected) {
  const char* name = luaT_typename(L, argument);
  if (name && lua_type(L, argument) == LUA_TUSERDATA && !*static_cast<void**>(lua_touserdata(L, argument))) {
    raiseArgumentError(L, argument, "this %s has been collected", name);
  }
  raiseArgumentError(L, argument, "%s expected, got %s", expected, name ? name : luaL_typename(L, argument));
}

void pushObject(lua_State* L, const Class& cls, void* pointer) {
  *static_cast<void**>(lua_newuserdata(L, sizeof pointer)) = pointer;
  lua_rawgeti(L, LUA_REGISTRYINDEX, cls.reference);
  lua_setmetatable(L, -2);
  collectIfDue(L);
}

void pushSharedStorage(lua_State* L, const Family& family, Storage* storage) {
  if (!storage) return lua_pushnil(L);
  family.type->storage.retain(storage);
  pushStorage(L, family, storage);
}

}  // namespace rk::binding
