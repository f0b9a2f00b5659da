#ifndef TH_GENERIC_FILE
#include <cstdio>

#include "TH/exports/call.hpp"
#include "generic/tensor/structure.hpp"

using namespace rk;

namespace {

// `create<T, f>` makes a tensor and passes it to f, followed by the arguments.
template <class T, auto initialise>
constexpr auto create = tensor::Constructor<Cpu, T, initialise>::create;

using Any = AnyTensor<Cpu>;

RawStorage* storageFrom(Sizes values) {
  RawStorage* storage = newStorage(Cpu{}, ElementType::Long, Index(values.size()));
  std::copy(values.begin(), values.end(), reinterpret_cast<Index*>(storage->data));
  return storage;
}
RawStorage* sizesOf(Any self) { return storageFrom(self.shape()); }
RawStorage* stridesOf(Any self) { return storageFrom(self.strides()); }
Index countOf(Any self) { return self.count(); }
bool isContiguous(Any self) { return self.isContiguous(); }
bool isSize(Any self, Sizes sizes) { return sameSizes(self.shape(), sizes); }
bool isSameSize(Any self, Any other) { return sameSizes(self.shape(), other.shape()); }

THDescBuff describe(const char* type, const THDescBuff& sizes) {
  THDescBuff text;
  std::snprintf(text.str, sizeof text.str, "torch.%.6sTensor of size %.36s", type, sizes.str);
  return text;
}

// Lists of sizes and strides written in place; they last until the end of the call.
using List = std::initializer_list<Index>;
const Index* list(List values) { return values.begin(); }

}  // namespace

#define RK_STRING(name) TH_CONCAT_STRING_2(name, )
#define TH_GENERIC_FILE "TH/exports/tensor.cpp"
#include "THGenerateEveryType.h"
#else

THStorage* THTensor_(storage)(const THTensor* self) { return self->storage; }
ptrdiff_t THTensor_(storageOffset)(const THTensor* self) { return self->storageOffset; }
int THTensor_(nDimension)(const THTensor* self) { return self->nDimension; }
real* THTensor_(data)(const THTensor* self) {
  return self->storage ? self->storage->data + self->storageOffset : nullptr;
}
void THTensor_(setFlag)(THTensor* self, const char flag) { self->flag |= flag; }
void THTensor_(clearFlag)(THTensor* self, const char flag) { self->flag &= ~flag; }
void THTensor_(retain)(THTensor* self) { retainRaw(self); }
void THTensor_(free)(THTensor* self) { Tensor<Cpu, real>({}, reinterpret_cast<RawTensor*>(self)).release(); }
void THTensor_(freeCopyTo)(THTensor* self, THTensor* target) {
  if (self != target) THTensor_(copy)(target, self);
  THTensor_(free)(self);
}

long THTensor_(size)(const THTensor* self, int dim) { return call(tensor::size<Cpu>, self, dim); }
long THTensor_(stride)(const THTensor* self, int dim) { return call(tensor::stride<Cpu>, self, dim); }
THLongStorage* THTensor_(newSizeOf)(THTensor* self) { return call(sizesOf, self); }
THLongStorage* THTensor_(newStrideOf)(THTensor* self) { return call(stridesOf, self); }
ptrdiff_t THTensor_(nElement)(const THTensor* self) { return call(countOf, self); }
int THTensor_(isContiguous)(const THTensor* self) { return call(isContiguous, self); }
int THTensor_(isSize)(const THTensor* self, const THLongStorage* sizes) { return call(isSize, self, sizes); }
int THTensor_(isSameSizeAs)(const THTensor* self, const THTensor* other) { return call(isSameSize, self, other); }
int THTensor_(isSetTo)(const THTensor* self, const THTensor* other) { return call(tensor::isSetTo<Cpu>, self, other); }
THDescBuff THTensor_(sizeDesc)(const THTensor* self) { return _THSizeDesc(self->size, self->nDimension); }
THDescBuff THTensor_(desc)(const THTensor* self) { return describe(RK_STRING(Real), THTensor_(sizeDesc)(self)); }

THTensor* THTensor_(new)() { return call(create<real, tensor::leaveEmpty<Cpu>>); }
THTensor* THTensor_(newWithTensor)(THTensor* source) { return call(create<real, tensor::set<Cpu>>, source); }
THTensor* THTensor_(newClone)(THTensor* source) { return call(create<real, tensor::clone<Cpu>>, source); }
THTensor* THTensor_(newContiguous)(THTensor* source) { return call(tensor::contiguous<Cpu, real>, source); }
THTensor* THTensor_(newSelect)(THTensor* source, int dim, long index) {
  return call(create<real, tensor::select<Cpu>>, source, dim, index);
}
THTensor* THTensor_(newNarrow)(THTensor* source, int dim, long first, long size) {
  return call(create<real, tensor::narrow<Cpu>>, source, dim, first, size);
}
THTensor* THTensor_(newTranspose)(THTensor* source, int first, int second) {
  return call(create<real, tensor::transpose<Cpu>>, source, first, second);
}
THTensor* THTensor_(newUnfold)(THTensor* source, int dim, long size, long step) {
  return call(create<real, tensor::unfold<Cpu>>, source, dim, size, step);
}
THTensor* THTensor_(newView)(THTensor* source, THLongStorage* sizes) {
  return call(create<real, tensor::view<Cpu>>, source, sizes);
}
THTensor* THTensor_(newExpand)(THTensor* source, THLongStorage* sizes) {
  return call(create<real, tensor::expand<Cpu>>, source, sizes);
}

// In the forms with up to four sizes, a size of -1 ends the shape.
THTensor* THTensor_(newWithStorage)(THStorage* storage, ptrdiff_t offset, THLongStorage* sizes,
                                    THLongStorage* strides) {
  return call(create<real, tensor::setStorage<Cpu>>, storage, offset, sizes, strides);
}
THTensor* THTensor_(newWithStorage1d)(THStorage* storage, ptrdiff_t offset, long n0, long s0) {
  return THTensor_(newWithStorage2d)(storage, offset, n0, s0, -1, -1);
}
THTensor* THTensor_(newWithStorage2d)(THStorage* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1) {
  return THTensor_(newWithStorage3d)(storage, offset, n0, s0, n1, s1, -1, -1);
}
THTensor* THTensor_(newWithStorage3d)(THStorage* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1, long n2,
                                      long s2) {
  return THTensor_(newWithStorage4d)(storage, offset, n0, s0, n1, s1, n2, s2, -1, -1);
}
THTensor* THTensor_(newWithStorage4d)(THStorage* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1, long n2,
                                      long s2, long n3, long s3) {
  return call(create<real, tensor::setStorageNd<Cpu>>, storage, offset, 4, list({n0, n1, n2, n3}),
              list({s0, s1, s2, s3}));
}
THTensor* THTensor_(newWithSize)(THLongStorage* sizes, THLongStorage* strides) {
  return THTensor_(newWithStorage)(nullptr, 0, sizes, strides);
}
THTensor* THTensor_(newWithSize1d)(long n0) { return THTensor_(newWithSize4d)(n0, -1, -1, -1); }
THTensor* THTensor_(newWithSize2d)(long n0, long n1) { return THTensor_(newWithSize4d)(n0, n1, -1, -1); }
THTensor* THTensor_(newWithSize3d)(long n0, long n1, long n2) { return THTensor_(newWithSize4d)(n0, n1, n2, -1); }
THTensor* THTensor_(newWithSize4d)(long n0, long n1, long n2, long n3) {
  return THTensor_(newWithStorage4d)(nullptr, 0, n0, -1, n1, -1, n2, -1, n3, -1);
}

void THTensor_(resize)(THTensor* self, THLongStorage* sizes, THLongStorage* strides) {
  call(tensor::resize<Cpu>, self, sizes, strides);
}
void THTensor_(resizeAs)(THTensor* self, THTensor* source) { call(tensor::resizeAs<Cpu>, self, source); }
void THTensor_(resizeNd)(THTensor* self, int rank, long* sizes, long* strides) {
  call(tensor::resizeNd<Cpu>, self, rank, sizes, strides);
}
void THTensor_(resize1d)(THTensor* self, long n0) { THTensor_(resize5d)(self, n0, -1, -1, -1, -1); }
void THTensor_(resize2d)(THTensor* self, long n0, long n1) { THTensor_(resize5d)(self, n0, n1, -1, -1, -1); }
void THTensor_(resize3d)(THTensor* self, long n0, long n1, long n2) { THTensor_(resize5d)(self, n0, n1, n2, -1, -1); }
void THTensor_(resize4d)(THTensor* self, long n0, long n1, long n2, long n3) {
  THTensor_(resize5d)(self, n0, n1, n2, n3, -1);
}
void THTensor_(resize5d)(THTensor* self, long n0, long n1, long n2, long n3, long n4) {
  call(tensor::resizeNd<Cpu>, self, 5, list({n0, n1, n2, n3, n4}), nullptr);
}

void THTensor_(set)(THTensor* self, THTensor* source) { call(tensor::set<Cpu>, self, source); }
void THTensor_(setStorage)(THTensor* self, THStorage* storage, ptrdiff_t offset, THLongStorage* sizes,
                           THLongStorage* strides) {
  call(tensor::setStorage<Cpu>, self, storage, offset, sizes, strides);
}
void THTensor_(setStorageNd)(THTensor* self, THStorage* storage, ptrdiff_t offset, int rank, long* sizes,
                             long* strides) {
  call(tensor::setStorageNd<Cpu>, self, storage, offset, rank, sizes, strides);
}
void THTensor_(setStorage1d)(THTensor* self, THStorage* storage, ptrdiff_t offset, long n0, long s0) {
  THTensor_(setStorage2d)(self, storage, offset, n0, s0, -1, -1);
}
void THTensor_(setStorage2d)(THTensor* self, THStorage* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1) {
  THTensor_(setStorage3d)(self, storage, offset, n0, s0, n1, s1, -1, -1);
}
void THTensor_(setStorage3d)(THTensor* self, THStorage* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1,
                             long n2, long s2) {
  THTensor_(setStorage4d)(self, storage, offset, n0, s0, n1, s1, n2, s2, -1, -1);
}
void THTensor_(setStorage4d)(THTensor* self, THStorage* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1,
                             long n2, long s2, long n3, long s3) {
  call(tensor::setStorageNd<Cpu>, self, storage, offset, 4, list({n0, n1, n2, n3}), list({s0, s1, s2, s3}));
}

void THTensor_(narrow)(THTensor* self, THTensor* source, int dim, long first, long size) {
  call(tensor::narrow<Cpu>, self, source, dim, first, size);
}
void THTensor_(select)(THTensor* self, THTensor* source, int dim, long index) {
  call(tensor::select<Cpu>, self, source, dim, index);
}
void THTensor_(transpose)(THTensor* self, THTensor* source, int first, int second) {
  call(tensor::transpose<Cpu>, self, source, first, second);
}
void THTensor_(unfold)(THTensor* self, THTensor* source, int dim, long size, long step) {
  call(tensor::unfold<Cpu>, self, source, dim, size, step);
}
void THTensor_(squeeze)(THTensor* self, THTensor* source) { call(tensor::squeeze<Cpu>, self, source); }
void THTensor_(squeeze1d)(THTensor* self, THTensor* source, int dim) {
  call(tensor::squeezeDimension<Cpu>, self, source, dim);
}
void THTensor_(unsqueeze1d)(THTensor* self, THTensor* source, int dim) {
  call(tensor::unsqueeze<Cpu>, self, source, dim);
}
void THTensor_(expand)(THTensor* self, THTensor* source, THLongStorage* sizes) {
  call(tensor::expand<Cpu>, self, source, sizes);
}
void THTensor_(expandNd)(THTensor** results, THTensor** sources, int count) {
  call(tensor::expandTogether<Cpu>, tensorList(results, count), tensorList(sources, count));
}

real THTensor_(get1d)(const THTensor* self, long i) { return call(tensor::getElement<Cpu, real, long>, self, i); }
real THTensor_(get2d)(const THTensor* self, long i, long j) {
  return call(tensor::getElement<Cpu, real, long, long>, self, i, j);
}
real THTensor_(get3d)(const THTensor* self, long i, long j, long k) {
  return call(tensor::getElement<Cpu, real, long, long, long>, self, i, j, k);
}
real THTensor_(get4d)(const THTensor* self, long i, long j, long k, long l) {
  return call(tensor::getElement<Cpu, real, long, long, long, long>, self, i, j, k, l);
}
void THTensor_(set1d)(THTensor* self, long i, real value) { call(tensor::setElement<Cpu, real, long>, self, value, i); }
void THTensor_(set2d)(THTensor* self, long i, long j, real value) {
  call(tensor::setElement<Cpu, real, long, long>, self, value, i, j);
}
void THTensor_(set3d)(THTensor* self, long i, long j, long k, real value) {
  call(tensor::setElement<Cpu, real, long, long, long>, self, value, i, j, k);
}
void THTensor_(set4d)(THTensor* self, long i, long j, long k, long l, real value) {
  call(tensor::setElement<Cpu, real, long, long, long, long>, self, value, i, j, k, l);
}

#define RK_EXPORT_COPY(name, Source) \
  void THTensor_(name)(THTensor * self, Source * source) { call(tensor::copy<Cpu>, self, source); }
RK_EXPORT_COPY(copy, THTensor)
RK_EXPORT_COPY(copyByte, THByteTensor)
RK_EXPORT_COPY(copyChar, THCharTensor)
RK_EXPORT_COPY(copyShort, THShortTensor)
RK_EXPORT_COPY(copyInt, THIntTensor)
RK_EXPORT_COPY(copyLong, THLongTensor)
RK_EXPORT_COPY(copyFloat, THFloatTensor)
RK_EXPORT_COPY(copyDouble, THDoubleTensor)
RK_EXPORT_COPY(copyHalf, THHalfTensor)
#undef RK_EXPORT_COPY

#endif
