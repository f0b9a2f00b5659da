// `apply`, `map` and `map2`: a Lua function over the elements of one, two or three tensors.
#include "lua/binding/elements.hpp"
#include "lua/binding/parts.hpp"

namespace rk::binding {
namespace {

// Walks a tensor in logical order. It keeps its own copy of the shape, since the function may change the tensor.
struct Cursor {
  const Tensor* tensor = nullptr;
  ptrdiff_t offset = 0;
  Shape shape;
  long position[kMaxRank] = {};

  void advance() {
    for (int dimension = shape.rank - 1; dimension >= 0; --dimension) {
      offset += shape.strides[dimension];
      if (++position[dimension] < shape.sizes[dimension]) return;
      offset -= shape.sizes[dimension] * shape.strides[dimension];
      position[dimension] = 0;
    }
  }
};

template <int tensorCount>
int applyFunction(lua_State* L) {
  const Family& family = familyOf(L);
  const ElementType& type = *family.type;
  const ptrdiff_t count = type.tensor.count(checkTensor(L, 1, family));
  Cursor cursors[tensorCount];
  for (int i = 0; i < tensorCount; ++i) {
    Tensor* tensor = checkTensor(L, i + 1, family);
    if (type.tensor.count(tensor) != count) raiseArgumentError(L, i + 1, "inconsistent tensor size");
    cursors[i].tensor = tensor;
    cursors[i].offset = tensor->storageOffset;
    cursors[i].shape.appendFrom(L, *tensor);
  }
  luaL_checktype(L, tensorCount + 1, LUA_TFUNCTION);

  for (ptrdiff_t i = 0; i < count; ++i) {
    lua_pushvalue(L, tensorCount + 1);
    for (const Cursor& cursor : cursors) pushElement(L, type, cursor.tensor->storage, cursor.offset);
    lua_call(L, tensorCount, 1);
    if (lua_isnumber(L, -1)) {
      storeElement(L, type, cursors[0].tensor->storage, cursors[0].offset, -1);
    } else if (!lua_isnil(L, -1)) {
      luaL_error(L, "given function should return a number or nil");
    }
    lua_pop(L, 1);
    for (Cursor& cursor : cursors) cursor.advance();
  }
  return returnSelf(L);
}

}  // namespace

void addApply(lua_State* L, const Family& family) {
  addFunctions(L, &family, {{"apply", applyFunction<1>}, {"map", applyFunction<2>}, {"map2", applyFunction<3>}});
}

}  // namespace rk::binding
