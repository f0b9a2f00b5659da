// Single elements and shapes, between the Lua stack and TH.
#pragma once

#include "lua/binding/classes.hpp"

namespace rk::binding {

// A tensor's storage may have been shrunk under it, so every access is checked against the storage itself.
inline void* checkElement(lua_State* L, const Storage* storage, ptrdiff_t offset) {
  if (!storage || offset < 0 || offset >= storage->size) raiseArgumentError(L, 2, "out of bounds");
  return storage->data;
}

inline void pushElement(lua_State* L, const ElementType& type, const Storage* storage, ptrdiff_t offset) {
  const void* data = checkElement(L, storage, offset);
  lua_pushnumber(L, type.isOnDevice() ? type.storage.get(storage, offset) : type.host.load(data, offset));
}

// Stores the number at stack position `value`. On the host, a long given as a string keeps all its 64 bits.
inline void storeElement(lua_State* L, const ElementType& type, const Storage* storage, ptrdiff_t offset, int value) {
  const double number = luaL_checknumber(L, value);
  void* data = checkElement(L, storage, offset);
  if (type.isOnDevice()) return type.storage.set(storage, offset, number);
  type.host.store(data, offset, number);
  if (type.id == Long && lua_type(L, value) == LUA_TSTRING) {
    char* rest = nullptr;
    const long exact = strtol(lua_tostring(L, value), &rest, 0);
    if (*rest == '\0') static_cast<long*>(data)[offset] = exact;
  }
}

inline int checkDimensionOf(lua_State* L, int index, const Tensor& tensor) {
  const int dimension = checkDimension(L, index);
  if (dimension < 0 || dimension >= tensor.nDimension) {
    raiseArgumentError(L, index, "dimension %s out of range of %dD tensor", lua_tostring(L, index), tensor.nDimension);
  }
  return dimension;
}

// Copies the tensor, of any type, at stack position `source`.
void copyTensor(lua_State* L, const Family& family, Tensor* target, int source);

// Pushes a copy of a tensor, as one of another family.
Tensor* pushConverted(lua_State* L, const Family& family, const Family& sourceFamily, Tensor* source);

// A host storage itself, or else a copy on the host, which is pushed.
Storage* onHost(lua_State* L, const Family& family, Storage* storage);

// Gives a device storage the size and contents of its counterpart on the host.
void upload(const Family& family, Storage* storage, Storage* contents);

// Whether a device tensor converts an object of this class into the mask or indices that it wants. It does so with the
// host's, and with tensors of its own type.
bool convertsToSelector(const Class* cls, const Family& wanted, const Family& family);

inline int elementSize(lua_State* L) { return returnNumber(L, familyOf(L).type->size); }

constexpr int kMaxRank = 64;

// Sizes and strides on the C stack, where an error cannot leak them. TH chooses any stride that is negative.
struct Shape {
  int rank = 0;
  long sizes[kMaxRank];
  long strides[kMaxRank];

  void append(lua_State* L, long size, long stride = -1) {
    if (rank == kMaxRank) luaL_error(L, "a tensor has at most %d dimensions", kMaxRank);
    sizes[rank] = size;
    strides[rank++] = stride;
  }

  void appendFrom(lua_State* L, const Tensor& tensor, int first = 0) {
    for (int dimension = first; dimension < tensor.nDimension; ++dimension) {
      append(L, tensor.size[dimension], tensor.stride[dimension]);
    }
  }
};

enum class Numbers { Sizes, SizesAndStrides };

// Reads the arguments from `first` to `last`: a LongStorage of sizes and optionally one of strides, or numbers.
void readShape(lua_State* L, int first, int last, const Family& family, Numbers numbers, Shape& shape);

}  // namespace rk::binding
