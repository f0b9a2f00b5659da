// The parts that only libtorch has. Each expects the `torch` table on top of the stack, and leaves it there.
#pragma once

#include "lua/binding/parts.hpp"

namespace rk::binding {

extern const ElementTypes kElementTypes;

void addUtilities(lua_State* L, const Module& module);
void defineFiles(lua_State* L, const Module& module);
void defineTimer(lua_State* L);
void defineGenerator(lua_State* L, Module& module);

}  // namespace rk::binding
