// The parts that libtorch and libcutorch share. Each expects the table that it fills on top of the stack, and leaves it
// there.
#pragma once

#include "lua/binding/classes.hpp"

namespace rk::binding {

// On the `torch` table.
void defineFamilies(lua_State* L, const Module& module, Families& families, const ElementTypes& types);
void defineStorage(lua_State* L, Family& family);
void defineTensor(lua_State* L, Family& family);
void addMathFunctions(lua_State* L, const Module& module);

// On a class's metatable.
void addStorageIndexing(lua_State* L, const Family& family);
void addTensorIndexing(lua_State* L, const Family& family);
void addStorageSerialization(lua_State* L, const Family& family);
void addTensorSerialization(lua_State* L, const Family& family);
void addApply(lua_State* L, const Family& family);
void addMathMethods(lua_State* L, const Family& family);

// Pushes the metatable of the default tensor type, or returns false when none is set.
bool pushDefaultMetatable(lua_State* L, const Module& module);

}  // namespace rk::binding
