#ifndef TH_GENERIC_FILE
#include "generic/tensor/storage.hpp"

#include "TH/exports/call.hpp"
#include "TH/runtime/map_allocator.hpp"

using namespace rk;

namespace {

template <class T, class... Values>
RawStorage* storageOf(Values... values) {
  RawStorage* storage = newStorage(Cpu{}, typeOf<T>, sizeof...(Values));
  auto* next = reinterpret_cast<T*>(storage->data);
  ((*next++ = values), ...);
  return storage;
}

RawStorage* allocatedStorage(ElementType type, Index size, THAllocator* allocator, void* context) {
  return cpu::newStorage(type, size, allocator, context);
}

bool accept(AnyStorage<Cpu> /*storage*/) { return true; }

// Raises the usual error for a null storage, and costs the accessors nothing otherwise.
bool isPresent(const auto* storage) { return storage || call(accept, storage); }

// Each keeps its own reference count, since that belongs to the struct's address.
void swapStorages(AnyStorage<Cpu> a, AnyStorage<Cpu> b) {
  std::swap(*reinterpret_cast<cpu::HostStorage*>(a.raw), *reinterpret_cast<cpu::HostStorage*>(b.raw));
  std::swap(a.raw->refcount, b.raw->refcount);
}

}  // namespace

#define TH_GENERIC_FILE "TH/exports/storage.cpp"
#include "THGenerateEveryType.h"
#else

real* THStorage_(data)(const THStorage* self) { return isPresent(self) ? self->data : nullptr; }
ptrdiff_t THStorage_(size)(const THStorage* self) { return isPresent(self) ? self->size : 0; }
size_t THStorage_(elementSize)() { return sizeof(real); }
void THStorage_(setFlag)(THStorage* self, const char flag) {
  if (isPresent(self)) self->flag |= flag;
}
void THStorage_(clearFlag)(THStorage* self, const char flag) {
  if (isPresent(self)) self->flag &= ~flag;
}
void THStorage_(retain)(THStorage* self) { retainRaw(self); }
void THStorage_(free)(THStorage* self) { releaseStorage(Cpu{}, reinterpret_cast<RawStorage*>(self)); }

THStorage* THStorage_(new)() { return THStorage_(newWithSize)(0); }
THStorage* THStorage_(newWithSize)(ptrdiff_t size) { return call(storage::create<Cpu, real>, size); }
THStorage* THStorage_(newWithSize1)(real a) { return call(storageOf<real, real>, a); }
THStorage* THStorage_(newWithSize2)(real a, real b) { return call(storageOf<real, real, real>, a, b); }
THStorage* THStorage_(newWithSize3)(real a, real b, real c) { return call(storageOf<real, real, real, real>, a, b, c); }
THStorage* THStorage_(newWithSize4)(real a, real b, real c, real d) {
  return call(storageOf<real, real, real, real, real>, a, b, c, d);
}
THStorage* THStorage_(newWithMapping)(const char* filename, ptrdiff_t size, int flags) {
  return call(mappedStorage, typeOf<real>, filename, size, flags);
}
THStorage* THStorage_(newWithAllocator)(ptrdiff_t size, THAllocator* allocator, void* context) {
  return call(allocatedStorage, typeOf<real>, size, allocator, context);
}
THStorage* THStorage_(newWithData)(real* data, ptrdiff_t size) {
  return THStorage_(newWithDataAndAllocator)(data, size, &THDefaultAllocator, nullptr);
}
THStorage* THStorage_(newWithDataAndAllocator)(real* data, ptrdiff_t size, THAllocator* allocator, void* context) {
  return call(cpu::adoptStorage, data, size, allocator, context);
}

real THStorage_(get)(const THStorage* self, ptrdiff_t index) { return call(storage::get<Cpu, real>, self, index); }
void THStorage_(set)(THStorage* self, ptrdiff_t index, real value) {
  call(storage::set<Cpu, real>, self, index, value);
}
void THStorage_(fill)(THStorage* self, real value) { call(storage::fill<Cpu, real>, self, value); }
void THStorage_(resize)(THStorage* self, ptrdiff_t size) { call(storage::resize<Cpu>, self, size); }
void THStorage_(swap)(THStorage* a, THStorage* b) { call(swapStorages, a, b); }

void THStorage_(rawCopy)(THStorage* self, real* source) { call(storage::copyFromMemory<Cpu>, self, source); }
#define RK_EXPORT_COPY(name, Source) \
  void THStorage_(name)(THStorage * self, Source * source) { call(storage::copy<Cpu>, self, source); }
RK_EXPORT_COPY(copy, THStorage)
RK_EXPORT_COPY(copyByte, THByteStorage)
RK_EXPORT_COPY(copyChar, THCharStorage)
RK_EXPORT_COPY(copyShort, THShortStorage)
RK_EXPORT_COPY(copyInt, THIntStorage)
RK_EXPORT_COPY(copyLong, THLongStorage)
RK_EXPORT_COPY(copyFloat, THFloatStorage)
RK_EXPORT_COPY(copyDouble, THDoubleStorage)
RK_EXPORT_COPY(copyHalf, THHalfStorage)
#undef RK_EXPORT_COPY

#endif
