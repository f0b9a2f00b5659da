// Making and recognising objects.
#include <atomic>
#include <cstdint>
#include <cstring>

#include "lua/luaT/internal.hpp"

namespace rk::luat {
namespace {

// A class's name by the address of its metatable, which is quicker than asking Lua to hash the name. All states share
// the table. A slot belongs to the state that claimed it until that closes, and no other can match its address.
struct NameSlot {
  std::atomic<const void*> metatable;
  const char* name;
};

constexpr int slotBits = 12;
NameSlot nameSlots[1 << slotBits];

NameSlot& slotFor(const void* metatable) {
  constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  return nameSlots[reinterpret_cast<uintptr_t>(metatable) * goldenRatio >> (64 - slotBits)];
}

// The name of the class on top of the stack, or null if only the registry knows.
const char* rememberedName(lua_State* L) {
  const void* metatable = lua_topointer(L, -1);
  const NameSlot& slot = slotFor(metatable);
  return slot.metatable.load(std::memory_order_relaxed) == metatable ? slot.name : nullptr;
}

int releaseSlot(lua_State* L) {
  (*static_cast<NameSlot**>(lua_touserdata(L, 1)))->metatable = nullptr;
  return 0;
}

// Whether the table on top of the stack is the class `tname`.
bool isClass(lua_State* L, const char* tname) {
  if (const char* name = rememberedName(L)) return std::strcmp(name, tname) == 0;
  lua_getfield(L, LUA_REGISTRYINDEX, tname);
  const bool same = lua_rawequal(L, -1, -2);
  lua_pop(L, 1);
  return same;
}

// Pops a class, and returns its name, which the registry keeps alive.
const char* popName(lua_State* L) {
  const char* name = rememberedName(L);
  if (!name) {
    lua_rawget(L, LUA_REGISTRYINDEX);
    if (lua_type(L, -1) == LUA_TSTRING) name = lua_tostring(L, -1);
  }
  lua_pop(L, 1);
  return name;
}

}  // namespace

void rememberClass(lua_State* L, const char* name) {
  const void* metatable = lua_topointer(L, -1);
  NameSlot& slot = slotFor(metatable);
  const void* vacant = nullptr;
  if (!slot.metatable.compare_exchange_strong(vacant, metatable)) return;
  slot.name = name;

  // The claim keeps the class and its name alive, and frees the slot when the state closes.
  *static_cast<NameSlot**>(lua_newuserdata(L, sizeof(void*))) = &slot;
  lua_createtable(L, 0, 3);
  lua_pushvalue(L, -3);
  lua_setfield(L, -2, "class");
  lua_pushstring(L, name);
  lua_setfield(L, -2, "name");
  lua_pushcfunction(L, releaseSlot);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_pushboolean(L, true);
  lua_rawset(L, LUA_REGISTRYINDEX);
}

void forgetClass(lua_State* L, int index) {
  const void* metatable = lua_topointer(L, index);
  if (NameSlot& slot = slotFor(metatable); slot.metatable == metatable) slot.name = nullptr;
}

}  // namespace rk::luat

using namespace rk::luat;

int luaT_pushmetatable(lua_State* L, const char* tname) {
  lua_getfield(L, LUA_REGISTRYINDEX, tname);
  if (!lua_isnil(L, -1)) return 1;
  lua_pop(L, 1);
  return 0;
}

const char* luaT_typenameid(lua_State* L, const char* tname) {
  if (!luaT_pushmetatable(L, tname)) return nullptr;
  if (lua_istable(L, -1)) return popName(L);
  lua_pop(L, 1);
  return nullptr;
}

const char* luaT_typename(lua_State* L, int index) {
  if (lua_type(L, index) != cdataType) return lua_getmetatable(L, index) ? popName(L) : nullptr;
  lua_pushvalue(L, index);
  pushHelper(L, "cdataName");
  lua_insert(L, -2);
  lua_call(L, 1, 1);
  const char* name = lua_tostring(L, -1);
  lua_pop(L, 1);
  return name;
}

void luaT_pushudata(lua_State* L, void* udata, const char* tname) {
  if (!udata) return lua_pushnil(L);
  *static_cast<void**>(lua_newuserdata(L, sizeof udata)) = udata;
  lua_getfield(L, LUA_REGISTRYINDEX, tname);
  if (!lua_istable(L, -1)) luaL_error(L, "cannot find metatable for type <%s>", tname);
  lua_setmetatable(L, -2);
}

void* luaT_toudata(lua_State* L, int index, const char* tname) {
  auto* box = static_cast<void**>(lua_touserdata(L, index));
  if (!box || !lua_getmetatable(L, index)) return nullptr;
  bool found = isClass(L, tname);
  while (!found && lua_getmetatable(L, -1)) {
    lua_replace(L, -2);
    found = isClass(L, tname);
  }
  lua_pop(L, 1);
  return found ? *box : nullptr;
}

int luaT_isudata(lua_State* L, int index, const char* tname) { return luaT_toudata(L, index, tname) != nullptr; }

void* luaT_checkudata(lua_State* L, int index, const char* tname) {
  void* udata = luaT_toudata(L, index, tname);
  if (!udata) luaT_typerror(L, index, tname);
  return udata;
}

int luaT_pushmetaclass(lua_State* L, const char* tname) { return luaT_pushmetatable(L, tname); }
int luaT_getmetaclass(lua_State* L, int index) { return lua_getmetatable(L, index); }
const char* luaT_id(lua_State* L, int index) { return luaT_typename(L, index); }
const char* luaT_id2typename(lua_State*, const char* id) { return id; }
const char* luaT_typename2id(lua_State* L, const char* tname) { return luaT_typenameid(L, tname); }

const char* luaT_checktypename2id(lua_State* L, const char* tname) {
  const char* id = luaT_typenameid(L, tname);
  if (!id) luaL_error(L, "unknown class <%s>", tname);
  return id;
}
