#ifndef THC_GENERIC_FILE
#include "generic/tensor/storage.hpp"

#include "THC/exports/at_home.hpp"

using namespace rk;
using cuda::atHome;

namespace {

RawStorage* storageFrom(Cuda device, ElementType type, const void* values, Index count) {
  RawStorage* storage = newStorage(device, type, count);
  try {
    copyToDevice(device, storage->data, values, count * sizeOf(type));
  } catch (const Error&) {
    releaseStorage(device, storage);
    throw;
  }
  return storage;
}

template <class Real>
auto storageFrom(THCState* state, std::initializer_list<Real> values) {
  RawStorage* (*create)(Cuda, ElementType, const void*, Index) = storageFrom;
  return callAnywhere(state, create, typeOf<Stored<Real>>, static_cast<const void*>(values.begin()), values.size());
}

RawStorage* refuseMapping() { fail("a device storage cannot map a file"); }

}  // namespace

#define THC_GENERIC_FILE "THC/exports/storage.cpp"
#include "THCGenerateAllTypes.h"
#else

real* THCStorage_(data)(THCState*, const THCStorage* self) { return self->data; }
ptrdiff_t THCStorage_(size)(THCState*, const THCStorage* self) { return self->size; }
int THCStorage_(elementSize)(THCState*) { return sizeof(real); }
int THCStorage_(getDevice)(THCState*, const THCStorage* self) { return self->device; }
void THCStorage_(setFlag)(THCState*, THCStorage* self, const char flag) { self->flag |= flag; }
void THCStorage_(clearFlag)(THCState*, THCStorage* self, const char flag) { self->flag &= ~flag; }
void THCStorage_(retain)(THCState*, THCStorage* self) { retainRaw(self); }
void THCStorage_(free)(THCState* state, THCStorage* self) {
  releaseStorage(Cuda{state}, reinterpret_cast<RawStorage*>(self));
}

THCStorage* THCStorage_(new)(THCState* state) { return THCStorage_(newWithSize)(state, 0); }
THCStorage* THCStorage_(newWithSize)(THCState* state, ptrdiff_t size) {
  return callAnywhere(state, storage::create<Cuda, RK_REAL>, size);
}
THCStorage* THCStorage_(newWithSize1)(THCState* state, real a) { return storageFrom(state, {a}); }
THCStorage* THCStorage_(newWithSize2)(THCState* state, real a, real b) { return storageFrom(state, {a, b}); }
THCStorage* THCStorage_(newWithSize3)(THCState* state, real a, real b, real c) { return storageFrom(state, {a, b, c}); }
THCStorage* THCStorage_(newWithSize4)(THCState* state, real a, real b, real c, real d) {
  return storageFrom(state, {a, b, c, d});
}
THCStorage* THCStorage_(newWithMapping)(THCState* state, const char*, ptrdiff_t, int) {
  return callAnywhere(state, refuseMapping);
}
THCStorage* THCStorage_(newWithAllocator)(THCState* state, ptrdiff_t size, THCDeviceAllocator* allocator,
                                          void* context) {
  return callAnywhere(state, cuda::allocatedStorage, typeOf<RK_REAL>, size, allocator, context);
}
THCStorage* THCStorage_(newWithData)(THCState* state, real* data, ptrdiff_t size) {
  return callAnywhere(state, cuda::adoptPlainStorage, typeOf<RK_REAL>, static_cast<void*>(data), size);
}
THCStorage* THCStorage_(newWithDataAndAllocator)(THCState* state, real* data, ptrdiff_t size,
                                                 THCDeviceAllocator* allocator, void* context) {
  return callAnywhere(state, cuda::adoptStorage, typeOf<RK_REAL>, static_cast<void*>(data), size, allocator, context);
}

real THCStorage_(get)(THCState* state, const THCStorage* self, ptrdiff_t index) {
  return callAnywhere(state, atHome<storage::get<Cuda, RK_REAL>>, self, index);
}
void THCStorage_(set)(THCState* state, THCStorage* self, ptrdiff_t index, real value) {
  callAnywhere(state, atHome<storage::set<Cuda, RK_REAL>>, self, index, value);
}
void THCStorage_(fill)(THCState* state, THCStorage* self, real value) {
  callAnywhere(state, atHome<storage::fill<Cuda, RK_REAL>>, self, value);
}
void THCStorage_(resize)(THCState* state, THCStorage* self, ptrdiff_t size) {
  callAnywhere(state, storage::resize<Cuda>, self, size);
}
void THCStorage_(rawCopy)(THCState* state, THCStorage* self, real* source) {
  callAnywhere(state, atHome<storage::copyFromMemory<Cuda>>, self, static_cast<void*>(source));
}

#endif
