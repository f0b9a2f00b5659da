// What the files of libluaT share.
#pragma once

#include "lua/luaT/luaT.h"

namespace rk::luat {

// LuaJIT's type code for FFI values, which its headers do not name.
inline constexpr int cdataType = 10;

inline int absoluteIndex(lua_State* L, int index) {
  return index < 0 && index > LUA_REGISTRYINDEX ? lua_gettop(L) + index + 1 : index;
}

// Pushes one of the functions that classes.lua returns.
void pushHelper(lua_State* L, const char* name);

// Makes type checks on the class on top of the stack independent of the registry. `name` must last as long as it.
void rememberClass(lua_State* L, const char* name);

// Undoes that, for a class that now goes by several names.
void forgetClass(lua_State* L, int index);

}  // namespace rk::luat
