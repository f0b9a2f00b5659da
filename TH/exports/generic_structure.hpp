// The functions that make, resize and view tensors, for TH and THC alike. A generic file includes this, having
// included structure.hpp and defined:
//
//   D, RK_DEVICE                    the device's type, and its value in a function
//   RK_TENSOR, RK_STORAGE           the structs
//   RK_DEFINE(name, parameters...)  the head of a function; THC's take a state first
//   RK_OWN(name, arguments...)      a call of another such function
//   RK_CALL(frontEnd, arguments...)
//   RK_LIST(tensors, count)
//   atHome<frontEnd>                the front end, run where its tensor lies

// Raises the usual error for a null tensor, and costs the accessors nothing otherwise.
static bool RK_DEFINE(isPresent, const RK_TENSOR* self) { return self || RK_CALL(countOf<D>, self); }

RK_STORAGE* RK_DEFINE(storage, const RK_TENSOR* self) { return RK_OWN(isPresent, self) ? self->storage : nullptr; }
ptrdiff_t RK_DEFINE(storageOffset, const RK_TENSOR* self) { return RK_OWN(isPresent, self) ? self->storageOffset : 0; }
int RK_DEFINE(nDimension, const RK_TENSOR* self) { return RK_OWN(isPresent, self) ? self->nDimension : 0; }
real* RK_DEFINE(data, const RK_TENSOR* self) {
  return RK_OWN(isPresent, self) && self->storage ? self->storage->data + self->storageOffset : nullptr;
}
void RK_DEFINE(setFlag, RK_TENSOR* self, const char flag) {
  if (RK_OWN(isPresent, self)) self->flag |= flag;
}
void RK_DEFINE(clearFlag, RK_TENSOR* self, const char flag) {
  if (RK_OWN(isPresent, self)) self->flag &= ~flag;
}
void RK_DEFINE(retain, RK_TENSOR* self) { retainRaw(self); }
void RK_DEFINE(free, RK_TENSOR* self) {
  Tensor<D, Stored<real>>(RK_DEVICE, reinterpret_cast<RawTensor*>(self)).release();
}
void RK_DEFINE(freeCopyTo, RK_TENSOR* self, RK_TENSOR* target) {
  if (RK_OWN(isPresent, self) && self != target) RK_OWN(copy, target, self);
  RK_OWN(free, self);
}

long RK_DEFINE(size, const RK_TENSOR* self, int dim) { return RK_CALL(tensor::size<D>, self, dim); }
long RK_DEFINE(stride, const RK_TENSOR* self, int dim) { return RK_CALL(tensor::stride<D>, self, dim); }
THLongStorage* RK_DEFINE(newSizeOf, RK_TENSOR* self) { return RK_CALL(sizesOf<D>, self); }
THLongStorage* RK_DEFINE(newStrideOf, RK_TENSOR* self) { return RK_CALL(stridesOf<D>, self); }
ptrdiff_t RK_DEFINE(nElement, const RK_TENSOR* self) { return RK_CALL(countOf<D>, self); }
int RK_DEFINE(isContiguous, const RK_TENSOR* self) { return RK_CALL(isContiguous<D>, self); }
int RK_DEFINE(isSize, const RK_TENSOR* self, const THLongStorage* sizes) { return RK_CALL(isSize<D>, self, sizes); }
int RK_DEFINE(isSameSizeAs, const RK_TENSOR* self, const RK_TENSOR* other) {
  return RK_CALL(isSameSize<D>, self, other);
}
int RK_DEFINE(isSetTo, const RK_TENSOR* self, const RK_TENSOR* other) {
  return RK_CALL(tensor::isSetTo<D>, self, other);
}

RK_TENSOR* RK_DEFINE(new) { return RK_CALL(create<D, Stored<real>, tensor::leaveEmpty<D>>); }
RK_TENSOR* RK_DEFINE(newWithTensor, RK_TENSOR* source) {
  return RK_CALL(create<D, Stored<real>, tensor::set<D>>, source);
}
RK_TENSOR* RK_DEFINE(newSelect, RK_TENSOR* source, int dim, long index) {
  return RK_CALL(create<D, Stored<real>, tensor::select<D>>, source, dim, index);
}
RK_TENSOR* RK_DEFINE(newNarrow, RK_TENSOR* source, int dim, long first, long size) {
  return RK_CALL(create<D, Stored<real>, tensor::narrow<D>>, source, dim, first, size);
}
RK_TENSOR* RK_DEFINE(newTranspose, RK_TENSOR* source, int first, int second) {
  return RK_CALL(create<D, Stored<real>, tensor::transpose<D>>, source, first, second);
}
RK_TENSOR* RK_DEFINE(newUnfold, RK_TENSOR* source, int dim, long size, long step) {
  return RK_CALL(create<D, Stored<real>, tensor::unfold<D>>, source, dim, size, step);
}
RK_TENSOR* RK_DEFINE(newView, RK_TENSOR* source, THLongStorage* sizes) {
  return RK_CALL(create<D, Stored<real>, tensor::view<D>>, source, sizes);
}
RK_TENSOR* RK_DEFINE(newExpand, RK_TENSOR* source, THLongStorage* sizes) {
  return RK_CALL(create<D, Stored<real>, tensor::expand<D>>, source, sizes);
}

// In the forms with up to four sizes, a size of -1 ends the shape.
RK_TENSOR* RK_DEFINE(newWithStorage, RK_STORAGE* storage, ptrdiff_t offset, THLongStorage* sizes,
                     THLongStorage* strides) {
  return RK_CALL(create<D, Stored<real>, tensor::setStorage<D>>, storage, offset, sizes, strides);
}
RK_TENSOR* RK_DEFINE(newWithStorage1d, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0) {
  return RK_OWN(newWithStorage2d, storage, offset, n0, s0, -1, -1);
}
RK_TENSOR* RK_DEFINE(newWithStorage2d, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1) {
  return RK_OWN(newWithStorage3d, storage, offset, n0, s0, n1, s1, -1, -1);
}
RK_TENSOR* RK_DEFINE(newWithStorage3d, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1,
                     long n2, long s2) {
  return RK_OWN(newWithStorage4d, storage, offset, n0, s0, n1, s1, n2, s2, -1, -1);
}
RK_TENSOR* RK_DEFINE(newWithStorage4d, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1,
                     long n2, long s2, long n3, long s3) {
  return RK_CALL(create<D, Stored<real>, tensor::setStorageNd<D>>, storage, offset, 4, list({n0, n1, n2, n3}),
                 list({s0, s1, s2, s3}));
}
RK_TENSOR* RK_DEFINE(newWithSize, THLongStorage* sizes, THLongStorage* strides) {
  return RK_OWN(newWithStorage, nullptr, 0, sizes, strides);
}
RK_TENSOR* RK_DEFINE(newWithSize1d, long n0) { return RK_OWN(newWithSize4d, n0, -1, -1, -1); }
RK_TENSOR* RK_DEFINE(newWithSize2d, long n0, long n1) { return RK_OWN(newWithSize4d, n0, n1, -1, -1); }
RK_TENSOR* RK_DEFINE(newWithSize3d, long n0, long n1, long n2) { return RK_OWN(newWithSize4d, n0, n1, n2, -1); }
RK_TENSOR* RK_DEFINE(newWithSize4d, long n0, long n1, long n2, long n3) {
  return RK_OWN(newWithStorage4d, nullptr, 0, n0, -1, n1, -1, n2, -1, n3, -1);
}

void RK_DEFINE(resize, RK_TENSOR* self, THLongStorage* sizes, THLongStorage* strides) {
  RK_CALL(tensor::resize<D>, self, sizes, strides);
}
void RK_DEFINE(resizeAs, RK_TENSOR* self, RK_TENSOR* source) { RK_CALL(tensor::resizeAs<D>, self, source); }
void RK_DEFINE(resizeNd, RK_TENSOR* self, int rank, long* sizes, long* strides) {
  RK_CALL(tensor::resizeNd<D>, self, rank, sizes, strides);
}
void RK_DEFINE(resize1d, RK_TENSOR* self, long n0) { RK_OWN(resize5d, self, n0, -1, -1, -1, -1); }
void RK_DEFINE(resize2d, RK_TENSOR* self, long n0, long n1) { RK_OWN(resize5d, self, n0, n1, -1, -1, -1); }
void RK_DEFINE(resize3d, RK_TENSOR* self, long n0, long n1, long n2) { RK_OWN(resize5d, self, n0, n1, n2, -1, -1); }
void RK_DEFINE(resize4d, RK_TENSOR* self, long n0, long n1, long n2, long n3) {
  RK_OWN(resize5d, self, n0, n1, n2, n3, -1);
}
void RK_DEFINE(resize5d, RK_TENSOR* self, long n0, long n1, long n2, long n3, long n4) {
  RK_CALL(tensor::resizeNd<D>, self, 5, list({n0, n1, n2, n3, n4}), nullptr);
}

void RK_DEFINE(set, RK_TENSOR* self, RK_TENSOR* source) { RK_CALL(tensor::set<D>, self, source); }
void RK_DEFINE(setStorage, RK_TENSOR* self, RK_STORAGE* storage, ptrdiff_t offset, THLongStorage* sizes,
               THLongStorage* strides) {
  RK_CALL(tensor::setStorage<D>, self, storage, offset, sizes, strides);
}
void RK_DEFINE(setStorageNd, RK_TENSOR* self, RK_STORAGE* storage, ptrdiff_t offset, int rank, long* sizes,
               long* strides) {
  RK_CALL(tensor::setStorageNd<D>, self, storage, offset, rank, sizes, strides);
}
void RK_DEFINE(setStorage1d, RK_TENSOR* self, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0) {
  RK_OWN(setStorage2d, self, storage, offset, n0, s0, -1, -1);
}
void RK_DEFINE(setStorage2d, RK_TENSOR* self, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0, long n1,
               long s1) {
  RK_OWN(setStorage3d, self, storage, offset, n0, s0, n1, s1, -1, -1);
}
void RK_DEFINE(setStorage3d, RK_TENSOR* self, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1,
               long n2, long s2) {
  RK_OWN(setStorage4d, self, storage, offset, n0, s0, n1, s1, n2, s2, -1, -1);
}
void RK_DEFINE(setStorage4d, RK_TENSOR* self, RK_STORAGE* storage, ptrdiff_t offset, long n0, long s0, long n1, long s1,
               long n2, long s2, long n3, long s3) {
  RK_CALL(tensor::setStorageNd<D>, self, storage, offset, 4, list({n0, n1, n2, n3}), list({s0, s1, s2, s3}));
}

void RK_DEFINE(narrow, RK_TENSOR* self, RK_TENSOR* source, int dim, long first, long size) {
  RK_CALL(tensor::narrow<D>, self, source, dim, first, size);
}
void RK_DEFINE(select, RK_TENSOR* self, RK_TENSOR* source, int dim, long index) {
  RK_CALL(tensor::select<D>, self, source, dim, index);
}
void RK_DEFINE(transpose, RK_TENSOR* self, RK_TENSOR* source, int first, int second) {
  RK_CALL(tensor::transpose<D>, self, source, first, second);
}
void RK_DEFINE(unfold, RK_TENSOR* self, RK_TENSOR* source, int dim, long size, long step) {
  RK_CALL(tensor::unfold<D>, self, source, dim, size, step);
}
void RK_DEFINE(squeeze, RK_TENSOR* self, RK_TENSOR* source) { RK_CALL(tensor::squeeze<D>, self, source); }
void RK_DEFINE(squeeze1d, RK_TENSOR* self, RK_TENSOR* source, int dim) {
  RK_CALL(tensor::squeezeDimension<D>, self, source, dim);
}
void RK_DEFINE(unsqueeze1d, RK_TENSOR* self, RK_TENSOR* source, int dim) {
  RK_CALL(tensor::unsqueeze<D>, self, source, dim);
}
void RK_DEFINE(expand, RK_TENSOR* self, RK_TENSOR* source, THLongStorage* sizes) {
  RK_CALL(tensor::expand<D>, self, source, sizes);
}
void RK_DEFINE(expandNd, RK_TENSOR** results, RK_TENSOR** sources, int count) {
  RK_CALL(tensor::expandTogether<D>, RK_LIST(results, count), RK_LIST(sources, count));
}

real RK_DEFINE(get1d, const RK_TENSOR* self, long i) {
  return RK_CALL(atHome<tensor::getElement<D, Stored<real>, long>>, self, i);
}
real RK_DEFINE(get2d, const RK_TENSOR* self, long i, long j) {
  return RK_CALL(atHome<tensor::getElement<D, Stored<real>, long, long>>, self, i, j);
}
real RK_DEFINE(get3d, const RK_TENSOR* self, long i, long j, long k) {
  return RK_CALL(atHome<tensor::getElement<D, Stored<real>, long, long, long>>, self, i, j, k);
}
real RK_DEFINE(get4d, const RK_TENSOR* self, long i, long j, long k, long l) {
  return RK_CALL(atHome<tensor::getElement<D, Stored<real>, long, long, long, long>>, self, i, j, k, l);
}
void RK_DEFINE(set1d, RK_TENSOR* self, long i, real value) {
  RK_CALL(atHome<tensor::setElement<D, Stored<real>, long>>, self, value, i);
}
void RK_DEFINE(set2d, RK_TENSOR* self, long i, long j, real value) {
  RK_CALL(atHome<tensor::setElement<D, Stored<real>, long, long>>, self, value, i, j);
}
void RK_DEFINE(set3d, RK_TENSOR* self, long i, long j, long k, real value) {
  RK_CALL(atHome<tensor::setElement<D, Stored<real>, long, long, long>>, self, value, i, j, k);
}
void RK_DEFINE(set4d, RK_TENSOR* self, long i, long j, long k, long l, real value) {
  RK_CALL(atHome<tensor::setElement<D, Stored<real>, long, long, long, long>>, self, value, i, j, k, l);
}
