// An element type as data: its names, its size and its TH functions.
#pragma once

#include "lua/binding/native.hpp"

namespace rk::binding {

struct StorageFunctions {
  Storage* (*create)(ptrdiff_t size);
  Storage* (*createWithAllocator)(ptrdiff_t size, THAllocator* allocator, void* context);
  Storage* (*createOver)(void* data, ptrdiff_t size, THAllocator* allocator, void* context);
  Storage* (*createMapped)(const char* path, ptrdiff_t size, int flags);
  void (*retain)(Storage*);
  void (*free)(Storage*);
  void (*resize)(Storage*, ptrdiff_t size);
  void (*fill)(Storage*, double value);
  std::array<void (*)(Storage* to, Storage* from), kTypeCount> copyFrom;
};

struct TensorFunctions {
  Tensor* (*create)();
  Tensor* (*clone)(Tensor*);
  Tensor* (*contiguous)(Tensor*);
  Tensor* (*transpose)(Tensor*, int first, int second);
  Tensor* (*unfold)(Tensor*, int dimension, long size, long step);
  void (*retain)(Tensor*);
  void (*free)(Tensor*);
  void (*setStorage)(Tensor*, Storage*, ptrdiff_t offset, int rank, const long* sizes, const long* strides);
  void (*resize)(Tensor*, int rank, const long* sizes, const long* strides);
  void (*resizeAs)(Tensor*, Tensor* model);
  int (*isContiguous)(Tensor*);
  int (*isSameSizeAs)(Tensor*, Tensor*);
  int (*isSetTo)(Tensor*, Tensor*);
  int (*isSize)(Tensor*, THLongStorage*);
  ptrdiff_t (*count)(Tensor*);
  void (*fill)(Tensor*, double value);
  void (*add)(Tensor* result, Tensor*, double value);
  void (*maskedFill)(Tensor*, Tensor* mask, double value);
  void (*maskedCopy)(Tensor*, Tensor* mask, Tensor* values);
  void (*maskedSelect)(Tensor* result, Tensor*, Tensor* mask);
  std::array<void (*)(Tensor* to, Tensor* from), kTypeCount> copyFrom;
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
  double (*load)(const void* data, ptrdiff_t index);
  void (*store)(void* data, ptrdiff_t index, double value);
  size_t (*read)(THFile*, void* data, size_t count);
  size_t (*write)(THFile*, const void* data, size_t count);
  StorageFunctions storage;
  TensorFunctions tensor;

  bool isInteger() const { return id <= Long; }
};

extern const std::array<ElementType, kTypeCount> kElementTypes;

}  // namespace rk::binding
