// `object[key]` and `object[key] = value` for tensors and storages, and the methods that pick part of a tensor.
#include "lua/binding/elements.hpp"
#include "lua/binding/parts.hpp"

namespace rk::binding {
namespace {

// A position counted from one, or from the end when negative, as an offset from the start.
long checkPosition(lua_State* L, long position, long size, const char* complaint, int argument = 2) {
  const long offset = position > 0 ? position - 1 : position + size;
  if (offset < 0 || offset >= size) raiseArgumentError(L, argument, "%s", complaint);
  return offset;
}

// The part of a tensor that a key picks, built one dimension at a time. With no dimension left it is one element.
class Selection {
 public:
  Selection(lua_State* state, const Family& family, const Tensor& whole)
      : L(state), family_(family), whole_(whole), offset_(whole.storageOffset) {}

  long nextSize() const { return whole_.size[next_]; }
  bool isComplete() const { return next_ == whole_.nDimension; }

  void pick(long position, const char* complaint, int argument = 2) {
    offset_ += checkPosition(L, position, nextSize(), complaint, argument) * whole_.stride[next_];
    ++next_;
  }

  // Both ends are offsets, and included.
  void keep(long first, long last) {
    offset_ += first * whole_.stride[next_];
    shape_.append(L, last - first + 1, whole_.stride[next_++]);
  }

  // Keeps all of each dimension before the one that the second argument names.
  void skipToDimension() {
    const int dimension = checkDimensionOf(L, 2, whole_);
    while (next_ < dimension) keep(0, nextSize() - 1);
  }

  void push() {
    shape_.appendFrom(L, whole_, next_);
    if (isElement()) return pushElement(L, *family_.type, whole_.storage, offset_);
    Tensor* view = family_.module->spares.takeTensor(*family_.type, shape_.rank);
    for (int dimension = 0; dimension < shape_.rank; ++dimension) {
      view->size[dimension] = shape_.sizes[dimension];
      view->stride[dimension] = shape_.strides[dimension];
    }
    view->nDimension = shape_.rank;
    view->storageOffset = offset_;
    view->storage = whole_.storage;
    if (view->storage) family_.type->storage.retain(view->storage);
    pushTensor(L, family_, view);
  }

  // Assigns the number or tensor at stack position `value`.
  void assign(int value) {
    shape_.appendFrom(L, whole_, next_);
    const bool isNumber = lua_isnumber(L, value);
    if (isNumber && isElement()) return storeElement(L, *family_.type, whole_.storage, offset_, value);
    if (isElement()) shape_.append(L, 1, 1);
    Tensor view{shape_.sizes, shape_.strides, shape_.rank, whole_.storage, offset_, 1, 0};
    if (isNumber) return family_.type->tensor.fill(&view, lua_tonumber(L, value));
    copyTensor(L, family_, &view, value);
  }

 private:
  bool isElement() const { return shape_.rank == 0 && whole_.nDimension > 0; }

  lua_State* L;
  const Family& family_;
  const Tensor& whole_;
  ptrdiff_t offset_;
  int next_ = 0;
  Shape shape_;
};

// The table on top of the stack is `{}`, `{position}` or `{first, last}`.
void keepRange(lua_State* L, Selection& selection) {
  const long size = selection.nextSize();
  long first = 0, last = size - 1;
  lua_rawgeti(L, -1, 1);
  lua_rawgeti(L, -2, 2);
  if (lua_isnumber(L, -2)) first = last = checkPosition(L, checkLong(L, -2), size, "start index out of bound");
  if (lua_isnumber(L, -1)) last = checkPosition(L, checkLong(L, -1), size, "end index out of bound");
  if (last < first) raiseArgumentError(L, 2, "end index must be greater or equal to start index");
  lua_pop(L, 2);
  selection.keep(first, last);
}

void selectByTable(lua_State* L, const Tensor& tensor, Selection& selection) {
  if (static_cast<long>(lua_objlen(L, 2)) > tensor.nDimension) raiseArgumentError(L, 2, "too many indices provided");
  for (int i = 1; i <= tensor.nDimension; ++i) {
    lua_rawgeti(L, 2, i);
    if (lua_isnumber(L, -1)) {
      selection.pick(toLong(lua_tonumber(L, -1)), "index out of bound");
    } else if (lua_istable(L, -1)) {
      keepRange(L, selection);
    } else if (lua_isnil(L, -1)) {
      return lua_pop(L, 1);
    } else {
      raiseArgumentError(L, 2, "index %d is neither a number nor a range", i);
    }
    lua_pop(L, 1);
  }
}

// Applies the key at stack position 2, unless it is of a kind that picks no view.
[[gnu::always_inline]] inline bool selectByKey(lua_State* L, const Family& family, const Tensor& tensor,
                                               Selection& selection) {
  int isNumber = 0;
  const double position = lua_tonumberx(L, 2, &isNumber);
  if (isNumber) {
    if (tensor.nDimension == 0) raiseArgumentError(L, 1, "empty tensor");
    selection.pick(toLong(position), "out of range");
  } else if (lua_istable(L, 2)) {
    selectByTable(L, tensor, selection);
  } else if (const THLongStorage* positions = toLongStorage(L, 2, family)) {
    if (positions->size != tensor.nDimension || tensor.nDimension == 0) raiseArgumentError(L, 2, "invalid size");
    for (int i = 0; i < tensor.nDimension; ++i) selection.pick(positions->data[i], "index out of bound");
  } else {
    return false;
  }
  return true;
}

Tensor* toMask(lua_State* L, const Family& family) {
  const Object key = toObject(L, 2, family.masks->tensor, *family.module);
  auto* tensor = static_cast<Tensor*>(key.pointer);
  if (key.cls == &family.masks->tensor) return tensor;
  if (!convertsToSelector(key.cls, *family.masks, family)) return nullptr;
  return pushConverted(L, *family.masks, *key.cls->family, tensor);
}

// The getters push what the key picks and the setters assign to it. All return false for a key that is no index.
bool getFromTensor(lua_State* L, const Family& family) {
  Tensor* tensor = checkTensor(L, 1, family);
  Selection selection(L, family, *tensor);
  if (selectByKey(L, family, *tensor, selection)) {
    selection.push();
    return true;
  }
  Tensor* mask = toMask(L, family);
  if (mask) family.type->tensor.maskedSelect(pushNewTensor(L, family), tensor, mask);
  return mask;
}

bool setInTensor(lua_State* L, const Family& family) {
  Tensor* tensor = checkTensor(L, 1, family);
  Selection selection(L, family, *tensor);
  if (selectByKey(L, family, *tensor, selection)) {
    selection.assign(3);
    return true;
  }
  Tensor* mask = toMask(L, family);
  if (!mask) return false;
  if (lua_isnumber(L, 3)) {
    family.type->tensor.maskedFill(tensor, mask, lua_tonumber(L, 3));
  } else {
    family.type->tensor.maskedCopy(tensor, mask, checkTensor(L, 3, family));
  }
  return true;
}

bool getFromStorage(lua_State* L, const Family& family) {
  if (!lua_isnumber(L, 2)) return false;
  pushElement(L, *family.type, checkStorage(L, 1, family), checkLong(L, 2) - 1);
  return true;
}

bool setInStorage(lua_State* L, const Family& family) {
  if (!lua_isnumber(L, 2)) return false;
  storeElement(L, *family.type, checkStorage(L, 1, family), checkLong(L, 2) - 1, 3);
  return true;
}

using Accessor = bool (*)(lua_State*, const Family&);

// `__index__` and `__newindex__`, which end their results with whether they took the key.
template <Accessor access, int valueCount>
int hook(lua_State* L) {
  const bool taken = access(L, familyOf(L));
  lua_pushboolean(L, taken);
  return taken ? valueCount + 1 : 1;
}

// luaT offers every key to the hook first. In Lua, which LuaJIT compiles, a method is found without calling C at all.
// A program that replaces the hook gets luaT's behaviour back.
constexpr char kMethodsFirst[] = R"(
  local class = ...
  local general, index, type = class.__index, class.__index__, type
  rawset(class, '__index', function(self, key)
     if class.__index__ == index then
        if type(key) == 'number' then return (index(self, key)) end
        local method = class[key]
        if method ~= nil then return method end
     end
     return general(self, key)
  end))";

template <Accessor get, Accessor set>
void addIndexing(lua_State* L, const Family& family) {
  addFunctions(L, &family, {{"__index__", hook<get, 1>}, {"__newindex__", hook<set, 0>}});
  if (luaL_loadbuffer(L, kMethodsFirst, sizeof kMethodsFirst - 1, "=libtorch") != 0) lua_error(L);
  lua_pushvalue(L, -2);
  lua_call(L, 1, 0);
}

// narrow(dimension, first, size)
int narrow(lua_State* L) {
  const Family& family = familyOf(L);
  Selection selection(L, family, *checkTensor(L, 1, family));
  selection.skipToDimension();
  const long first = checkLong(L, 3) - 1, size = checkLong(L, 4);
  if (first < 0 || first >= selection.nextSize()) raiseArgumentError(L, 3, "out of range");
  if (size < 1 || size > selection.nextSize() - first) raiseArgumentError(L, 4, "out of range");
  selection.keep(first, first + size - 1);
  selection.push();
  return 1;
}

// select(dimension, position)
int select(lua_State* L) {
  const Family& family = familyOf(L);
  const Tensor& tensor = *checkTensor(L, 1, family);
  if (tensor.nDimension == 0) raiseArgumentError(L, 1, "empty Tensor");
  Selection selection(L, family, tensor);
  if (tensor.nDimension > 1) selection.skipToDimension();  // programs count on a vector ignoring it
  const long position = checkLong(L, 3);
  if (position < 1) raiseArgumentError(L, 3, "out of range");
  selection.pick(position, "out of range", 3);
  selection.push();
  return 1;
}

// sub(first1, last1 [, first2, last2 ...])
int sub(lua_State* L) {
  const Family& family = familyOf(L);
  Selection selection(L, family, *checkTensor(L, 1, family));
  for (int argument = 2; argument == 2 || !lua_isnone(L, argument); argument += 2) {
    if (selection.isComplete()) raiseArgumentError(L, argument, "invalid dimension");
    const long size = selection.nextSize();
    const long first = checkPosition(L, checkLong(L, argument), size, "out of range", argument);
    const long last = checkPosition(L, checkLong(L, argument + 1), size, "out of range", argument + 1);
    if (last < first) raiseArgumentError(L, argument + 1, "end smaller than beginning");
    selection.keep(first, last);
  }
  selection.push();
  return 1;
}

}  // namespace

void addStorageIndexing(lua_State* L, const Family& family) { addIndexing<getFromStorage, setInStorage>(L, family); }

void addTensorIndexing(lua_State* L, const Family& family) {
  addIndexing<getFromTensor, setInTensor>(L, family);
  addFunctions(L, &family, {{"narrow", narrow}, {"select", select}, {"sub", sub}});
}

}  // namespace rk::binding
