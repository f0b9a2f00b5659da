#include "lua/binding/handlers.hpp"

#include "TH.h"

namespace rk::binding {
namespace {

// TH may ask from inside a compiled FFI call, where LuaJIT cannot collect, so the request is only recorded.
thread_local bool collectionDue = false;

bool isActive(lua_State* thread) {
  lua_Debug frame;
  return thread && lua_status(thread) == 0 && lua_getstack(thread, 0, &frame);
}

// The coroutine that `L` waits for, if any: the argument of `coroutine.resume`, or the upvalue of a wrapper.
lua_State* resumedBy(lua_State* L) {
  lua_Debug frame;
  if (!lua_getstack(L, 0, &frame)) return nullptr;
  const int top = lua_gettop(L);
  lua_getinfo(L, "f", &frame);
  lua_State* resumed = nullptr;
  if (lua_iscfunction(L, -1)) resumed = lua_tothread(L, lua_getupvalue(L, -1, 1) ? -1 : 1);
  lua_settop(L, top);
  return resumed != L && isActive(resumed) ? resumed : nullptr;
}

// An error raised on any thread but the running one would lose its message.
lua_State* runningThread(void* outermost) {
  auto* L = static_cast<lua_State*>(outermost);
  while (lua_State* inner = resumedBy(L)) L = inner;
  return L;
}

void raiseError(const char* message, void* state) { luaL_error(runningThread(state), "%s", message); }

void raiseBadArgument(int argument, const char* message, void* state) {
  luaL_argerror(runningThread(state), argument, message);
}

}  // namespace

void installErrorHandlers(lua_State* L) {
  // Should `L` be a coroutine, it must outlive the handlers.
  lua_pushthread(L);
  lua_setfield(L, LUA_REGISTRYINDEX, "torch error thread");
  THSetErrorHandler(raiseError, L);
  THSetArgErrorHandler(raiseBadArgument, L);
}

void trackHeap(bool enabled) {
  collectionDue = false;
  THSetGCHandler(enabled ? +[](void*) { collectionDue = true; } : nullptr, nullptr);
}

void collectIfDue(lua_State* L) {
  if (!collectionDue) return;
  collectionDue = false;
  lua_gc(L, LUA_GCCOLLECT, 0);
}

}  // namespace rk::binding
