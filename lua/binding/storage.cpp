// The storage classes: construction and whole-storage methods.
#include "lua/binding/elements.hpp"
#include "lua/binding/parts.hpp"
#include "lua/binding/references.hpp"

namespace rk::binding {
namespace {

long checkSize(lua_State* L, int index) {
  const long size = checkLong(L, index);
  if (size < 0) raiseArgumentError(L, index, "invalid size");
  return size;
}

long optionalSize(lua_State* L, int index) { return lua_isnoneornil(L, index) ? 0 : checkSize(L, index); }

Storage* pushWithSize(lua_State* L, const Family& family, long size, THAllocator* allocator) {
  if (allocator) return pushStorage(L, family, family.type->host.createWithAllocator(size, allocator, nullptr));
  return pushStorage(L, family, family.module->spares.takeStorage(*family.type, size));
}

// (path [, shared [, size [, sharedMemory]]])
void pushMapped(lua_State* L, const Family& family) {
  int flags = 0;
  if (luaT_optboolean(L, 2, false)) {
    flags = luaT_optboolean(L, 4, false) ? TH_ALLOCATOR_MAPPED_SHAREDMEM : TH_ALLOCATOR_MAPPED_SHARED;
  }
  pushStorage(L, family, family.type->storage.createMapped(lua_tostring(L, 1), optionalLong(L, 3, 0), flags));
}

void pushFromTable(lua_State* L, const Family& family, int table, THAllocator* allocator) {
  const int size = static_cast<int>(lua_objlen(L, table));
  Storage* storage = pushWithSize(L, *family.host, size, allocator);
  for (int i = 1; i <= size; ++i) {
    lua_rawgeti(L, table, i);
    if (!lua_isnumber(L, -1)) luaL_error(L, "element at index %d is not a number", i);
    storeElement(L, *family.host->type, storage, i - 1, -1);
    lua_pop(L, 1);
  }
  if (family.type->isOnDevice()) upload(family, pushWithSize(L, family, size, nullptr), storage);
}

// (storage [, offset [, size]])
void pushView(lua_State* L, const Family& family) {
  const ElementType& type = *family.type;
  Storage* whole = checkStorage(L, 1, family);
  const long offset = optionalLong(L, 2, 1) - 1;
  if (offset < 0 || offset >= whole->size) raiseArgumentError(L, 2, "offset out of bounds");
  const long size = optionalLong(L, 3, whole->size - offset);
  if (size < 1 || size > whole->size - offset) raiseArgumentError(L, 3, "size out of bounds");
  Storage* view = type.storage.createOver(whole->data + offset * type.size, size);
  view->flag = TH_STORAGE_REFCOUNTED | TH_STORAGE_VIEW;
  view->view = whole;
  type.storage.retain(whole);
  pushStorage(L, family, view);
}

// (size, address): memory that the caller owns. A small address is a mistake for `Storage{a, b}`.
void pushOverAddress(lua_State* L, const Family& family, int first, THAllocator* allocator) {
  constexpr long kLowestAddress = 4096;
  const long size = optionalSize(L, first);
  const long address = checkLong(L, first + 1);
  if (address < kLowestAddress && size > 0) {
    raiseArgumentError(L, first + 1, "invalid address; to list elements, put them in a table");
  }
  Storage* storage = family.type->storage.createOver(reinterpret_cast<void*>(address), size);
  if (allocator) storage->allocator = allocator;
  storage->flag = TH_STORAGE_REFCOUNTED;
  pushStorage(L, family, storage);
}

int construct(lua_State* L) {
  const Family& family = familyOf(L);
  auto* allocator = static_cast<THAllocator*>(luaT_toudata(L, 1, "torch.Allocator"));
  const int first = allocator ? 2 : 1;
  const int kind = lua_type(L, first);
  if (allocator && (kind == LUA_TSTRING || kind == LUA_TUSERDATA)) {
    raiseArgumentError(L, 1, "a mapped file or a view takes no allocator");
  }
  if (allocator && family.type->isOnDevice()) raiseArgumentError(L, 1, "a device storage takes no allocator");
  if (kind == LUA_TSTRING) {
    pushMapped(L, family);
  } else if (kind == LUA_TTABLE) {
    pushFromTable(L, family, first, allocator);
  } else if (kind == LUA_TUSERDATA) {
    pushView(L, family);
  } else if (lua_type(L, first + 1) == LUA_TNUMBER) {
    pushOverAddress(L, family, first, allocator);
  } else {
    pushWithSize(L, family, optionalSize(L, first), allocator);
  }
  return 1;
}

int makeEmpty(lua_State* L) {
  pushWithSize(L, familyOf(L), 0, nullptr);
  return 1;
}

int size(lua_State* L) { return returnNumber(L, checkStorage(L, 1, familyOf(L))->size); }

int resize(lua_State* L) {
  const Family& family = familyOf(L);
  Storage* storage = checkStorage(L, 1, family);
  family.type->storage.resize(storage, checkSize(L, 2));
  return returnSelf(L);
}

int fill(lua_State* L) {
  const Family& family = familyOf(L);
  Storage* storage = checkStorage(L, 1, family);
  family.type->storage.fill(storage, luaL_checknumber(L, 2));
  return returnSelf(L);
}

int copy(lua_State* L) {
  const Family& family = familyOf(L);
  Storage* storage = checkStorage(L, 1, family);
  const Object source = toObject(L, 2, family.storage, *family.module);
  if (!source.isStorage()) raiseTypeError(L, 2, "torch.*Storage");
  copyBetween<&ElementType::storage>(*family.type, storage, *source.cls->family->type,
                                     static_cast<Storage*>(source.pointer));
  return returnSelf(L);
}

int toTable(lua_State* L) {
  const Family& family = familyOf(L);
  const Storage* storage = onHost(L, family, checkStorage(L, 1, family));
  lua_createtable(L, clampToInt(storage->size), 0);
  for (int i = 0; i < storage->size; ++i) {
    pushElement(L, *family.host->type, storage, i);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

// Gives the bytes as a string, or takes them from one.
int string(lua_State* L) {
  const Family& family = familyOf(L);
  Storage* storage = checkStorage(L, 1, family);
  if (!lua_isstring(L, 2)) {
    lua_pushlstring(L, reinterpret_cast<const char*>(storage->data), storage->size);
    return 1;
  }
  size_t length = 0;
  const char* text = lua_tolstring(L, 2, &length);
  family.type->storage.resize(storage, length);
  if (length > 0) memcpy(storage->data, text, length);
  return returnSelf(L);
}

}  // namespace

void defineStorage(lua_State* L, Family& family) {
  defineClass(L, family.storage, family.type->storageName, &family, construct, collect<checkStorage>, makeEmpty);
  addFunctions(L, &family,
               {{"size", size},
                {"__len__", size},
                {"elementSize", elementSize},
                {"resize", resize},
                {"fill", fill},
                {"copy", copy},
                {"totable", toTable}});
  if (family.type->size == 1 && !family.type->isOnDevice()) addFunctions(L, &family, {{"string", string}});
  addReferenceCounting<checkStorage, &ElementType::storage>(L, family);
  addStorageIndexing(L, family);
  addStorageSerialization(L, family);
  lua_pop(L, 1);
}

}  // namespace rk::binding
