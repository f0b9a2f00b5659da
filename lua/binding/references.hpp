// The reference counts of tensors and storages, as Lua sees them. `check` reads the object from the stack.
#pragma once

#include "lua/binding/classes.hpp"

namespace rk::binding {

// `__gc`. Another finaliser may still hold the object, and then gets an error rather than freed memory.
template <auto check>
int collect(lua_State* L) {
  const Family& family = familyOf(L);
  family.module->spares.release(*family.type, check(L, 1, family));
  *static_cast<void**>(lua_touserdata(L, 1)) = nullptr;
  return 0;
}

template <auto check, auto functions>
void addReferenceCounting(lua_State* L, const Family& family) {
  const lua_CFunction retain = [](lua_State* L) {
    const Family& family = familyOf(L);
    (family.type->*functions).retain(check(L, 1, family));
    return 0;
  };
  // The last reference is the collector's to drop.
  const lua_CFunction free = [](lua_State* L) {
    const Family& family = familyOf(L);
    auto* object = check(L, 1, family);
    if (THAtomicGet(&object->refcount) > 1) (family.type->*functions).free(object);
    return 0;
  };
  addFunctions(L, &family, {{"retain", retain}, {"free", free}});
}

}  // namespace rk::binding
