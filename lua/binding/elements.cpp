#include "lua/binding/elements.hpp"

namespace rk::binding {
namespace {

long checkExtent(lua_State* L, int index) {
  const long extent = checkLong(L, index);
  if (extent == LONG_MIN) raiseArgumentError(L, index, "invalid size or stride");
  return extent;
}

}  // namespace

void copyTensor(lua_State* L, const Family& family, Tensor* target, int source) {
  const Object object = toObject(L, source, family.tensor, *family.module);
  if (!object.isTensor()) raiseTypeError(L, source, "torch.*Tensor");
  family.type->tensor.copyFrom[object.cls->family->type->id](target, static_cast<Tensor*>(object.pointer));
}

void readShape(lua_State* L, int first, int last, const Family& family, Numbers numbers, Shape& shape) {
  if (const THLongStorage* sizes = toLongStorage(L, first, family)) {
    const THLongStorage* strides = nullptr;
    if (first < last && !lua_isnil(L, first + 1)) {
      strides = static_cast<THLongStorage*>(checkInstance(L, first + 1, family.module->sizes()));
      if (strides->size != sizes->size) raiseArgumentError(L, first + 1, "provided stride and size are inconsistent");
    }
    for (ptrdiff_t i = 0; i < sizes->size; ++i) shape.append(L, sizes->data[i], strides ? strides->data[i] : -1);
    return;
  }
  for (int index = first; index <= last; ++index) {
    const long size = checkExtent(L, index);
    shape.append(L, size, numbers == Numbers::SizesAndStrides && index < last ? checkExtent(L, ++index) : -1);
  }
}

}  // namespace rk::binding
