// The tensor classes: construction, geometry, views and copies.
#include <algorithm>

#include "lua/binding/elements.hpp"
#include "lua/binding/parts.hpp"
#include "lua/binding/references.hpp"

namespace rk::binding {
namespace {

// The arguments of a method: `auto [family, functions, self] = Method(L);`
struct Method {
  const Family& family;
  const TensorFunctions& functions;
  Tensor* self;

  explicit Method(lua_State* L)
      : family(familyOf(L)), functions(family.type->tensor), self(checkTensor(L, 1, family)) {}
};

int returnTensor(lua_State* L, const Family& family, Tensor* tensor) {
  pushTensor(L, family, tensor);
  return 1;
}

// Copies the nested table on top of the stack into `tensor`, from `offset` on.
void copyTable(lua_State* L, const ElementType& type, const Tensor& tensor, int dimension, ptrdiff_t& offset) {
  if (!lua_istable(L, -1)) raiseArgumentError(L, 1, "invalid tensor definition");
  const int length = static_cast<int>(lua_objlen(L, -1));
  if (length != tensor.size[dimension]) raiseArgumentError(L, 1, "invalid tensor sizes");
  for (int i = 1; i <= length; ++i) {
    lua_rawgeti(L, -1, i);
    if (dimension + 1 < tensor.nDimension) {
      copyTable(L, type, tensor, dimension + 1, offset);
    } else if (lua_isnumber(L, -1)) {
      storeElement(L, type, tensor.storage, offset++, -1);
    } else {
      raiseArgumentError(L, 1, "invalid element (not a number)");
    }
    lua_pop(L, 1);
  }
}

// The first element at each depth gives the shape.
int constructFromTable(lua_State* L, const Family& family) {
  luaL_checkstack(L, kMaxRank + LUA_MINSTACK, "table too deep");
  lua_settop(L, 1);
  Shape shape;
  for (; lua_istable(L, -1) && lua_objlen(L, -1) > 0; lua_rawgeti(L, -1, 1)) shape.append(L, lua_objlen(L, -1));
  if (shape.rank > 0 && lua_istable(L, -1)) raiseArgumentError(L, 1, "invalid element (not a number)");
  lua_settop(L, 1);
  if (shape.rank == 0) return returnTensor(L, family, family.type->tensor.create());
  const Family& host = *family.host;
  Tensor* tensor = pushNewTensor(L, host);
  host.type->tensor.resize(tensor, shape.rank, shape.sizes, nullptr);
  lua_pushvalue(L, 1);
  ptrdiff_t offset = 0;
  copyTable(L, *host.type, *tensor, 0, offset);
  lua_pop(L, 1);
  if (family.type->isOnDevice()) pushConverted(L, family, host, tensor);
  return 1;
}

// What the constructor and `set` take: nothing, a tensor, sizes, or a storage with an offset, sizes and strides.
struct Source {
  Storage* storage = nullptr;
  long offset = 0;
  Shape shape;

  Source(lua_State* L, int first, const Family& family) {
    const int kind = lua_type(L, first);
    if (kind == LUA_TNONE) return;
    const Object object = toObject(L, first, family.tensor, *family.module);
    if (object.cls == &family.tensor) {
      const Tensor& tensor = *static_cast<Tensor*>(object.pointer);
      storage = tensor.storage;
      offset = tensor.storageOffset;
      shape.appendFrom(L, tensor);
    } else if (object.cls == &family.storage) {
      storage = static_cast<Storage*>(object.pointer);
      readWindow(L, first + 1, family);
    } else if (kind == LUA_TNUMBER || object.cls == &family.module->sizes()) {
      readShape(L, first, lua_gettop(L), family, Numbers::Sizes, shape);
    } else {
      raiseArgumentError(L, first, "expecting number or %s or %s", family.tensor.name, family.storage.name);
    }
  }

  void readWindow(lua_State* L, int first, const Family& family) {
    if (lua_isnone(L, first)) return shape.append(L, storage->size, 1);
    offset = checkLong(L, first);
    if (offset-- < 1) raiseArgumentError(L, first, "invalid storage offset");
    readShape(L, first + 1, lua_gettop(L), family, Numbers::SizesAndStrides, shape);
  }

  void assignTo(Tensor* tensor, const TensorFunctions& functions) const {
    functions.setStorage(tensor, storage, offset, shape.rank, shape.sizes, shape.strides);
  }
};

int construct(lua_State* L) {
  const Family& family = familyOf(L);
  if (lua_istable(L, 1)) return constructFromTable(L, family);
  const Source source(L, 1, family);
  const size_t rank = source.shape.rank;
  Tensor* tensor = pushTensorFor(L, family, {source.shape.sizes, lua_type(L, 1) == LUA_TNUMBER ? rank : 0});
  if (!tensor->storage && (source.storage || rank > 0)) source.assignTo(tensor, family.type->tensor);
  return 1;
}

int makeEmpty(lua_State* L) {
  pushNewTensor(L, familyOf(L));
  return 1;
}

int set(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  const Source source(L, 2, family);
  // With no storage and no shape of its own, the tensor cannot pass for one that already has the sizes asked for.
  if (!source.storage) functions.setStorage(self, nullptr, 0, 0, nullptr, nullptr);
  source.assignTo(self, functions);
  return returnSelf(L);
}

// `size` or `stride`: of one dimension, or of all as a LongStorage.
template <long* Tensor::* field>
int extent(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  if (lua_isnumber(L, 2)) return returnNumber(L, (self->*field)[checkDimensionOf(L, 2, *self)]);
  const Family& longs = family.module->families[Long];
  Storage* all = family.module->spares.takeStorage(*longs.type, self->nDimension);
  std::copy_n(self->*field, self->nDimension, convert<long*>(all->data));
  pushStorage(L, longs, all);
  return 1;
}

int rank(lua_State* L) { return returnNumber(L, Method(L).self->nDimension); }
int storageOffset(lua_State* L) { return returnNumber(L, Method(L).self->storageOffset + 1); }

int storage(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  pushSharedStorage(L, family, self->storage);
  return 1;
}

int count(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  return returnNumber(L, functions.count(self));
}

int isContiguous(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  return returnBoolean(L, functions.isContiguous(self));
}

template <auto TensorFunctions::* relation>
int compareWithTensor(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  return returnBoolean(L, (functions.*relation)(self, checkTensor(L, 2, family)));
}

int isSize(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  auto* sizes = static_cast<THLongStorage*>(checkInstance(L, 2, family.module->sizes()));
  return returnBoolean(L, functions.isSize(self, sizes));
}

int resize(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  Shape shape;
  readShape(L, 2, lua_gettop(L), family, Numbers::Sizes, shape);
  functions.resize(self, shape.rank, shape.sizes, shape.strides);
  return returnSelf(L);
}

int resizeAs(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  functions.resizeAs(self, checkTensor(L, 2, family));
  return returnSelf(L);
}

template <auto TensorFunctions::* function>
int derive(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  return returnTensor(L, family, (functions.*function)(self));
}

int copy(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  copyTensor(L, family, self, 2);
  return returnSelf(L);
}

int unfold(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  const int dimension = checkDimension(L, 2);
  const long size = checkLong(L, 3);
  return returnTensor(L, family, functions.unfold(self, dimension, size, checkLong(L, 4)));
}

int transpose(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  const int first = checkDimension(L, 2);
  return returnTensor(L, family, functions.transpose(self, first, checkDimension(L, 3)));
}

int transposeMatrix(lua_State* L) {
  const auto [family, functions, self] = Method(L);
  if (self->nDimension != 2) raiseArgumentError(L, 1, "Tensor must have 2 dimensions");
  return returnTensor(L, family, functions.transpose(self, 0, 1));
}

}  // namespace

void defineTensor(lua_State* L, Family& family) {
  defineClass(L, family.tensor, family.type->tensorName, &family, construct, collect<checkTensor>, makeEmpty);
  addFunctions(L, &family,
               {{"set", set},
                {"size", extent<&Tensor::size>},
                {"__len__", extent<&Tensor::size>},
                {"stride", extent<&Tensor::stride>},
                {"dim", rank},
                {"nDimension", rank},
                {"nElement", count},
                {"elementSize", elementSize},
                {"storage", storage},
                {"storageOffset", storageOffset},
                {"isContiguous", isContiguous},
                {"isSameSizeAs", compareWithTensor<&TensorFunctions::isSameSizeAs>},
                {"isSetTo", compareWithTensor<&TensorFunctions::isSetTo>},
                {"isSize", isSize},
                {"resize", resize},
                {"resizeAs", resizeAs},
                {"clone", derive<&TensorFunctions::clone>},
                {"contiguous", derive<&TensorFunctions::contiguous>},
                {"copy", copy},
                {"unfold", unfold},
                {"transpose", transpose},
                {"t", transposeMatrix}});
  addReferenceCounting<checkTensor, &ElementType::tensor>(L, family);
  addTensorIndexing(L, family);
  addTensorSerialization(L, family);
  if (!family.type->isOnDevice()) addApply(L, family);
  addMathMethods(L, family);
  lua_pop(L, 1);
}

}  // namespace rk::binding
