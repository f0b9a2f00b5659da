// The tensor and storage classes of one Lua state, and their objects on its stack.
#pragma once

#include <initializer_list>

#include "lua/binding/spares.hpp"
#include "luaT.h"

namespace rk::binding {

struct Family;
struct Module;

// A luaT class. Objects are recognised by the address of its metatable, with no look-up by name.
struct Class {
  const char* name = nullptr;
  const void* metatable = nullptr;
  int reference = LUA_NOREF;       // of the metatable, in the registry
  const Family* family = nullptr;  // null unless it is a tensor or storage class
};

// The classes of one element type, on the host or on CUDA devices. Each of their functions holds it as its first
// upvalue.
struct Family {
  const ElementType* type = nullptr;
  const Module* module = nullptr;
  Class tensor, storage;
  const Family* siblings = nullptr;  // by TypeId: the families of the host if this is one, or else of the device
  const Family* masks = nullptr;     // what comparisons give
  const Family* indices = nullptr;
  const Family* host = nullptr;  // of the same element type
};

using Families = std::array<Family, kTypeCount>;

// libtorch keeps it in the registry, where libcutorch finds it.
constexpr char kModuleKey[] = "torch module";

struct Module {
  Families families;
  std::span<const Family> deviceFamilies;  // none until cutorch is loaded
  Class generator;
  mutable Spares spares;
  // In the registry: the `torch` table, and keys that would otherwise be hashed on every call.
  int reference = LUA_NOREF, generatorKey = LUA_NOREF, tensorKey = LUA_NOREF, indexKey = LUA_NOREF;

  const Class& sizes() const { return families[Long].storage; }
};

// Sets `cls` up and leaves its metatable on the stack. The functions are closed over `family`; any may be null.
void defineClass(lua_State* L, Class& cls, const char* name, const Family* family, lua_CFunction constructor,
                 lua_CFunction destructor, lua_CFunction factory);

// Adds functions, closed over `family`, to the table on top of the stack.
void addFunctions(lua_State* L, const Family* family, std::initializer_list<luaL_Reg> functions);

inline const Family& familyOf(lua_State* L) {
  return *static_cast<const Family*>(lua_touserdata(L, lua_upvalueindex(1)));
}

// Replaces the table on top of the stack by its field whose key the registry holds under `key`.
inline void replaceByField(lua_State* L, int key) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, key);
  lua_rawget(L, -2);
  lua_replace(L, -2);
}

// An object and the nearest class of this module that it belongs to. Both are null for any other value.
struct Object {
  const Class* cls = nullptr;
  void* pointer = nullptr;

  bool isTensor() const { return cls && cls->family && cls == &cls->family->tensor; }
  bool isStorage() const { return cls && cls->family && cls == &cls->family->storage; }
};

const Class* findClass(lua_State* L, int index, const Module& module);

// `likely` is tried before the other classes and subclasses.
inline Object toObject(lua_State* L, int index, const Class& likely, const Module& module) {
  void** block = static_cast<void**>(lua_touserdata(L, index));
  if (!block || !lua_getmetatable(L, index)) return {};
  const void* metatable = lua_topointer(L, -1);
  lua_pop(L, 1);
  const Class* cls = metatable == likely.metatable ? &likely : findClass(L, index, module);
  return cls && *block ? Object{cls, *block} : Object{};
}

inline void* toInstance(lua_State* L, int index, const Class& cls) {
  const Object object = toObject(L, index, cls, *cls.family->module);
  return object.cls == &cls ? object.pointer : nullptr;
}

[[noreturn]] void raiseArgumentError(lua_State* L, int argument, const char* format, ...);
[[noreturn]] void raiseTypeError(lua_State* L, int argument, const char* expected);

inline void* checkInstance(lua_State* L, int index, const Class& cls) {
  void* pointer = toInstance(L, index, cls);
  if (!pointer) raiseTypeError(L, index, cls.name);
  return pointer;
}

inline Tensor* checkTensor(lua_State* L, int index, const Family& family) {
  return static_cast<Tensor*>(checkInstance(L, index, family.tensor));
}

inline Storage* checkStorage(lua_State* L, int index, const Family& family) {
  return static_cast<Storage*>(checkInstance(L, index, family.storage));
}

inline THLongStorage* toLongStorage(lua_State* L, int index, const Family& family) {
  return static_cast<THLongStorage*>(toInstance(L, index, family.module->sizes()));
}

inline THFile* checkFile(lua_State* L, int index) {
  return static_cast<THFile*>(luaT_checkudata(L, index, "torch.File"));
}

inline long checkLong(lua_State* L, int index) { return toLong(luaL_checknumber(L, index)); }
inline long optionalLong(lua_State* L, int index, long fallback) {
  return lua_isnoneornil(L, index) ? fallback : checkLong(L, index);
}

// Saturates, so that a huge number cannot wrap around to a valid one.
inline int clampToInt(long value) { return value < INT_MIN ? INT_MIN : value > INT_MAX ? INT_MAX : value; }
inline int checkDimension(lua_State* L, int index) { return clampToInt(checkLong(L, index) - 1); }

// Hands one reference to Lua. Pushing an object before TH works on it keeps it from leaking when TH raises.
void pushObject(lua_State* L, const Class& cls, void* pointer);

inline Tensor* pushTensor(lua_State* L, const Family& family, Tensor* tensor) {
  pushObject(L, family.tensor, tensor);
  return tensor;
}

// It may grow large, so it comes from TH, which takes that moment to ask for a collection.
inline Tensor* pushNewTensor(lua_State* L, const Family& family) {
  return pushTensor(L, family, family.type->tensor.create());
}

// Gives a small tensor its shape at once. Any other is left empty, for TH to resize.
inline Tensor* pushTensorFor(lua_State* L, const Family& family, std::span<const long> sizes) {
  Tensor* small = family.module->spares.takeSmallTensor(*family.type, sizes);
  return small ? pushTensor(L, family, small) : pushNewTensor(L, family);
}

inline Storage* pushStorage(lua_State* L, const Family& family, Storage* storage) {
  pushObject(L, family.storage, storage);
  return storage;
}

// Pushes a further reference to `storage`, or nil.
void pushSharedStorage(lua_State* L, const Family& family, Storage* storage);

inline int returnSelf(lua_State* L) {
  lua_settop(L, 1);
  return 1;
}

inline int returnNumber(lua_State* L, double number) {
  lua_pushnumber(L, number);
  return 1;
}

inline int returnBoolean(lua_State* L, bool value) {
  lua_pushboolean(L, value);
  return 1;
}

}  // namespace rk::binding
