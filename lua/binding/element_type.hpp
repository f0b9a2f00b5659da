// An element type as data: its names, its size and its functions in TH or THC.
#pragma once

#include "lua/binding/native.hpp"

namespace rk::binding {

// Each is indexed by the other side's element type. Only a device's types have the last two.
template <class Object>
struct Copies {
  using ByType = std::array<Entry<void(Object* to, Object* from)>, kTypeCount>;
  ByType from, fromHost, toHost;
};

struct StorageFunctions {
  Entry<Storage*(ptrdiff_t size)> create;
  Entry<Storage*(void* data, ptrdiff_t size)> createOver;
  Entry<Storage*(const char* path, ptrdiff_t size, int flags)> createMapped;
  Entry<void(Storage*)> retain;
  Entry<void(Storage*)> free;
  Entry<void(Storage*, ptrdiff_t size)> resize;
  Entry<void(Storage*, double value)> fill;
  Entry<double(const Storage*, ptrdiff_t index)> get;
  Entry<void(const Storage*, ptrdiff_t index, double value)> set;
  Copies<Storage> copies;
};

struct TensorFunctions {
  Entry<Tensor*()> create;
  Entry<Tensor*(Tensor*)> clone;
  Entry<Tensor*(Tensor*)> contiguous;
  Entry<Tensor*(Tensor*, int first, int second)> transpose;
  Entry<Tensor*(Tensor*, int dimension, long size, long step)> unfold;
  Entry<void(Tensor*)> retain;
  Entry<void(Tensor*)> free;
  Entry<void(Tensor*, Storage*, ptrdiff_t offset, int rank, const long* sizes, const long* strides)> setStorage;
  Entry<void(Tensor*, int rank, const long* sizes, const long* strides)> resize;
  Entry<void(Tensor*, Tensor* model)> resizeAs;
  Entry<int(Tensor*)> isContiguous;
  Entry<int(Tensor*, Tensor*)> isSameSizeAs;
  Entry<int(Tensor*, Tensor*)> isSetTo;
  Entry<int(Tensor*, THLongStorage*)> isSize;
  Entry<ptrdiff_t(Tensor*)> count;
  Entry<void(Tensor*, double value)> fill;
  Entry<void(Tensor* result, Tensor*, double value)> add;
  Entry<void(Tensor*, Tensor* mask, double value)> maskedFill;
  Entry<void(Tensor*, Tensor* mask, Tensor* values)> maskedCopy;
  Entry<void(Tensor* result, Tensor*, Tensor* mask)> maskedSelect;
  Copies<Tensor> copies;
};

// What only the host's types have.
struct HostFunctions {
  double (*load)(const void* data, ptrdiff_t index) = nullptr;
  void (*store)(void* data, ptrdiff_t index, double value) = nullptr;
  Entry<size_t(THFile*, void* data, size_t count)> read;
  Entry<size_t(THFile*, const void* data, size_t count)> write;
  Entry<Storage*(ptrdiff_t size, THAllocator* allocator, void* context)> createWithAllocator;
};

struct ElementType {
  TypeId id;
  const char* name;  // as in `readFloat`
  const char* tensorName;
  const char* storageName;
  const char* realName;  // the C types, for usage messages
  const char* accrealName;
  int size;

  double (*round)(double number);  // to the nearest value of this type; integers truncate and wrap
  THCState* state = nullptr;       // null on the host
  StorageFunctions storage;
  TensorFunctions tensor;
  HostFunctions host;

  bool isInteger() const { return id <= Long; }
  bool isOnDevice() const { return state != nullptr; }
};

using ElementTypes = std::array<ElementType, kTypeCount>;

// Copies a tensor or storage between any two types, wherever they are.
template <auto functions, class Object>
void copyBetween(const ElementType& toType, Object* to, const ElementType& fromType, Object* from) {
  if (toType.state == fromType.state) return (toType.*functions).copies.from[fromType.id](to, from);
  if (toType.isOnDevice()) return (toType.*functions).copies.fromHost[fromType.id](to, from);
  (fromType.*functions).copies.toHost[toType.id](to, from);
}

template <class Element>
double roundTo(double number) {
  return convert<double>(convert<Element>(number));
}

// The initialisers of the members that TH and THC fill alike. `state` is a name in scope.
// clang-format off
#define RK_FOR_EACH_TYPE(before, after)                                                                       \
  {Erased<before##Byte##after>{state}, Erased<before##Char##after>{state}, Erased<before##Short##after>{state}, \
   Erased<before##Int##after>{state}, Erased<before##Long##after>{state}, Erased<before##Float##after>{state},  \
   Erased<before##Double##after>{state}, Erased<before##Half##after>{state}}

#define RK_STORAGE_FUNCTIONS(Class)                          \
  .create = Erased<Class##_newWithSize>{state},              \
  .createOver = Erased<Class##_newWithData>{state},          \
  .createMapped = Erased<Class##_newWithMapping>{state},     \
  .retain = Erased<Class##_retain>{state},                   \
  .free = Erased<Class##_free>{state},                       \
  .resize = Erased<Class##_resize>{state},                   \
  .fill = Erased<Class##_fill>{state},                       \
  .get = Erased<Class##_get>{state},                         \
  .set = Erased<Class##_set>{state}

#define RK_TENSOR_FUNCTIONS(Class)                           \
  .create = Erased<Class##_new>{state},                      \
  .clone = Erased<Class##_newClone>{state},                  \
  .contiguous = Erased<Class##_newContiguous>{state},        \
  .transpose = Erased<Class##_newTranspose>{state},          \
  .unfold = Erased<Class##_newUnfold>{state},                \
  .retain = Erased<Class##_retain>{state},                   \
  .free = Erased<Class##_free>{state},                       \
  .setStorage = Erased<Class##_setStorageNd>{state},         \
  .resize = Erased<Class##_resizeNd>{state},                 \
  .resizeAs = Erased<Class##_resizeAs>{state},               \
  .isContiguous = Erased<Class##_isContiguous>{state},       \
  .isSameSizeAs = Erased<Class##_isSameSizeAs>{state},       \
  .isSetTo = Erased<Class##_isSetTo>{state},                 \
  .isSize = Erased<Class##_isSize>{state},                   \
  .count = Erased<Class##_nElement>{state},                  \
  .fill = Erased<Class##_fill>{state},                       \
  .add = Erased<Class##_add>{state},                         \
  .maskedFill = Erased<Class##_maskedFill>{state},           \
  .maskedCopy = Erased<Class##_maskedCopy>{state},           \
  .maskedSelect = Erased<Class##_maskedSelect>{state}
// clang-format on

}  // namespace rk::binding
