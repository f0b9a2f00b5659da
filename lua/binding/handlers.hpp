// What TH calls back: its errors become Lua errors, and its memory pressure becomes Lua collections.
#pragma once

#include "luaT.h"

namespace rk::binding {

// In the registry: the Lua thread that installed the error handlers.
constexpr char kErrorThreadKey[] = "torch error thread";

// Both apply to the calling thread.
void installErrorHandlers(lua_State* L);
void trackHeap(bool enabled);

// Runs the collection that TH has asked for, if any. Garbage only grows when an object is made, so that is when.
void collectIfDue(lua_State* L);

// For a library that asks because it has run out of memory: collects at once, or when due where LuaJIT cannot.
void collectSoon(lua_State* L);

}  // namespace rk::binding
