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
  copyBetween<&ElementType::tensor>(*family.type, target, *object.cls->family->type,
                                    static_cast<Tensor*>(object.pointer));
}

Tensor* pushConverted(lua_State* L, const Family& family, const Family& sourceFamily, Tensor* source) {
  Tensor* copy = pushNewTensor(L, family);
  family.type->tensor.resize(copy, source->nDimension, source->size, nullptr);
  copyBetween<&ElementType::tensor>(*family.type, copy, *sourceFamily.type, source);
  return copy;
}

Storage* onHost(lua_State* L, const Family& family, Storage* storage) {
  if (!family.type->isOnDevice()) return storage;
  const ElementType& hostType = *family.host->type;
  Storage* copy = pushStorage(L, *family.host, hostType.storage.create(storage->size));
  copyBetween<&ElementType::storage>(hostType, copy, *family.type, storage);
  return copy;
}

void upload(const Family& family, Storage* storage, Storage* contents) {
  if (storage->size != contents->size) family.type->storage.resize(storage, contents->size);
  copyBetween<&ElementType::storage>(*family.type, storage, *family.host->type, contents);
}

bool convertsToSelector(const Class* cls, const Family& wanted, const Family& family) {
  return family.type->isOnDevice() && (cls == &wanted.host->tensor || cls == &family.tensor);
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
