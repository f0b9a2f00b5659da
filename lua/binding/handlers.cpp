#include "lua/binding/handlers.hpp"

#include <dlfcn.h>
#include <unwind.h>

#include "TH.h"

namespace rk::binding {
namespace {

// TH may ask from inside a compiled FFI call, where LuaJIT cannot collect, so the request is only recorded.
thread_local bool collectionDue = false;

// Compiled Lua, which belongs to no library, does not keep its call frames up to date: looking at them can crash.
bool isCalledFromCompiledLua() {
  bool found = false;
  const auto visit = [](_Unwind_Context* frame, void* result) {
    Dl_info library;
    void* address = reinterpret_cast<void*>(_Unwind_GetIP(frame));
    if (!address || dladdr(address, &library)) return _URC_NO_REASON;
    *static_cast<bool*>(result) = true;
    return _URC_END_OF_STACK;  // the walk cannot pass such a frame
  };
  _Unwind_Backtrace(visit, &found);
  return found;
}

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
lua_State* runningThread(lua_State* L) {
  while (lua_State* inner = resumedBy(L)) L = inner;
  return L;
}

void raiseError(const char* message, void* state) {
  auto* L = static_cast<lua_State*>(state);
  luaL_error(isCalledFromCompiledLua() ? L : runningThread(L), "%s", message);
}

void raiseBadArgument(int argument, const char* message, void* state) {
  auto* L = static_cast<lua_State*>(state);
  if (isCalledFromCompiledLua()) luaL_error(L, "bad argument #%d (%s)", argument, message);
  luaL_argerror(runningThread(L), argument, message);
}

}  // namespace

void installErrorHandlers(lua_State* L) {
  // Should `L` be a coroutine, it must outlive the handlers.
  lua_pushthread(L);
  lua_setfield(L, LUA_REGISTRYINDEX, kErrorThreadKey);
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

void collectSoon(lua_State* L) {
  collectionDue = true;
  if (!isCalledFromCompiledLua()) collectIfDue(runningThread(L));
}

}  // namespace rk::binding
