/* A strided view of a storage. The functions mean what those of THTensor do. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensor.h"
#else

/* The struct and its two arrays are in host memory. */
typedef struct THCTensor {
  long* size;
  long* stride;
  int nDimension;
  THCStorage* storage;
  ptrdiff_t storageOffset;
  int refcount;
  char flag;
} THCTensor;

THC_API THCStorage* THCTensor_(storage)(THCState* state, const THCTensor* self);
THC_API ptrdiff_t THCTensor_(storageOffset)(THCState* state, const THCTensor* self);
THC_API int THCTensor_(nDimension)(THCState* state, const THCTensor* self);
THC_API long THCTensor_(size)(THCState* state, const THCTensor* self, int dim);
THC_API long THCTensor_(stride)(THCState* state, const THCTensor* self, int dim);
THC_API THLongStorage* THCTensor_(newSizeOf)(THCState* state, THCTensor* self);
THC_API THLongStorage* THCTensor_(newStrideOf)(THCState* state, THCTensor* self);
THC_API real* THCTensor_(data)(THCState* state, const THCTensor* self);
THC_API void THCTensor_(setFlag)(THCState* state, THCTensor* self, const char flag);
THC_API void THCTensor_(clearFlag)(THCState* state, THCTensor* self, const char flag);
THC_API THCTensor* THCTensor_(new)(THCState* state);
THC_API THCTensor* THCTensor_(newWithTensor)(THCState* state, THCTensor* tensor);
THC_API THCTensor* THCTensor_(newWithStorage)(THCState* state, THCStorage* storage, ptrdiff_t storageOffset,
                                              THLongStorage* size, THLongStorage* stride);
THC_API THCTensor* THCTensor_(newWithStorage1d)(THCState* state, THCStorage* storage, ptrdiff_t storageOffset,
                                                long size0, long stride0);
THC_API THCTensor* THCTensor_(newWithStorage2d)(THCState* state, THCStorage* storage, ptrdiff_t storageOffset,
                                                long size0, long stride0, long size1, long stride1);
THC_API THCTensor* THCTensor_(newWithStorage3d)(THCState* state, THCStorage* storage, ptrdiff_t storageOffset,
                                                long size0, long stride0, long size1, long stride1, long size2,
                                                long stride2);
THC_API THCTensor* THCTensor_(newWithStorage4d)(THCState* state, THCStorage* storage, ptrdiff_t storageOffset,
                                                long size0, long stride0, long size1, long stride1, long size2,
                                                long stride2, long size3, long stride3);
THC_API THCTensor* THCTensor_(newWithSize)(THCState* state, THLongStorage* size, THLongStorage* stride);
THC_API THCTensor* THCTensor_(newWithSize1d)(THCState* state, long size0);
THC_API THCTensor* THCTensor_(newWithSize2d)(THCState* state, long size0, long size1);
THC_API THCTensor* THCTensor_(newWithSize3d)(THCState* state, long size0, long size1, long size2);
THC_API THCTensor* THCTensor_(newWithSize4d)(THCState* state, long size0, long size1, long size2, long size3);
THC_API THCTensor* THCTensor_(newClone)(THCState* state, THCTensor* self);
THC_API THCTensor* THCTensor_(newContiguous)(THCState* state, THCTensor* tensor);
THC_API THCTensor* THCTensor_(newSelect)(THCState* state, THCTensor* tensor, int dimension, long sliceIndex);
THC_API THCTensor* THCTensor_(newNarrow)(THCState* state, THCTensor* tensor, int dimension, long firstIndex, long size);
THC_API THCTensor* THCTensor_(newTranspose)(THCState* state, THCTensor* tensor, int dimension1, int dimension2);
THC_API THCTensor* THCTensor_(newUnfold)(THCState* state, THCTensor* tensor, int dimension, long size, long step);
THC_API THCTensor* THCTensor_(newView)(THCState* state, THCTensor* tensor, THLongStorage* size);
THC_API THCTensor* THCTensor_(newExpand)(THCState* state, THCTensor* tensor, THLongStorage* size);
THC_API void THCTensor_(expand)(THCState* state, THCTensor* r, THCTensor* tensor, THLongStorage* sizes);
THC_API void THCTensor_(expandNd)(THCState* state, THCTensor** rets, THCTensor** ops, int count);
THC_API void THCTensor_(resize)(THCState* state, THCTensor* tensor, THLongStorage* size, THLongStorage* stride);
THC_API void THCTensor_(resizeAs)(THCState* state, THCTensor* tensor, THCTensor* source);
THC_API void THCTensor_(resize1d)(THCState* state, THCTensor* tensor, long size0);
THC_API void THCTensor_(resize2d)(THCState* state, THCTensor* tensor, long size0, long size1);
THC_API void THCTensor_(resize3d)(THCState* state, THCTensor* tensor, long size0, long size1, long size2);
THC_API void THCTensor_(resize4d)(THCState* state, THCTensor* tensor, long size0, long size1, long size2, long size3);
THC_API void THCTensor_(resize5d)(THCState* state, THCTensor* tensor, long size0, long size1, long size2, long size3,
                                  long size4);
THC_API void THCTensor_(resizeNd)(THCState* state, THCTensor* tensor, int nDimension, long* size, long* stride);
THC_API void THCTensor_(set)(THCState* state, THCTensor* self, THCTensor* source);
THC_API void THCTensor_(setStorage)(THCState* state, THCTensor* self, THCStorage* storage, ptrdiff_t storageOffset,
                                    THLongStorage* size, THLongStorage* stride);
THC_API void THCTensor_(setStorageNd)(THCState* state, THCTensor* self, THCStorage* storage, ptrdiff_t storageOffset,
                                      int nDimension, long* size, long* stride);
THC_API void THCTensor_(setStorage1d)(THCState* state, THCTensor* self, THCStorage* storage, ptrdiff_t storageOffset,
                                      long size0, long stride0);
THC_API void THCTensor_(setStorage2d)(THCState* state, THCTensor* self, THCStorage* storage, ptrdiff_t storageOffset,
                                      long size0, long stride0, long size1, long stride1);
THC_API void THCTensor_(setStorage3d)(THCState* state, THCTensor* self, THCStorage* storage, ptrdiff_t storageOffset,
                                      long size0, long stride0, long size1, long stride1, long size2, long stride2);
THC_API void THCTensor_(setStorage4d)(THCState* state, THCTensor* self, THCStorage* storage, ptrdiff_t storageOffset,
                                      long size0, long stride0, long size1, long stride1, long size2, long stride2,
                                      long size3, long stride3);
THC_API void THCTensor_(narrow)(THCState* state, THCTensor* self, THCTensor* source, int dimension, long firstIndex,
                                long size);
THC_API void THCTensor_(select)(THCState* state, THCTensor* self, THCTensor* source, int dimension, long sliceIndex);
THC_API void THCTensor_(transpose)(THCState* state, THCTensor* self, THCTensor* source, int dimension1, int dimension2);
THC_API void THCTensor_(unfold)(THCState* state, THCTensor* self, THCTensor* source, int dimension, long size,
                                long step);
THC_API void THCTensor_(squeeze)(THCState* state, THCTensor* self, THCTensor* source);
THC_API void THCTensor_(squeeze1d)(THCState* state, THCTensor* self, THCTensor* source, int dimension);
THC_API void THCTensor_(unsqueeze1d)(THCState* state, THCTensor* self, THCTensor* source, int dimension);
THC_API int THCTensor_(isContiguous)(THCState* state, const THCTensor* self);
THC_API int THCTensor_(isSameSizeAs)(THCState* state, const THCTensor* self, const THCTensor* source);
THC_API int THCTensor_(isSetTo)(THCState* state, const THCTensor* self, const THCTensor* source);
THC_API int THCTensor_(isSize)(THCState* state, const THCTensor* self, const THLongStorage* dims);
THC_API ptrdiff_t THCTensor_(nElement)(THCState* state, const THCTensor* self);
THC_API void THCTensor_(retain)(THCState* state, THCTensor* self);
THC_API void THCTensor_(free)(THCState* state, THCTensor* self);
THC_API void THCTensor_(freeCopyTo)(THCState* state, THCTensor* self, THCTensor* dst);
THC_API void THCTensor_(set1d)(THCState* state, THCTensor* tensor, long x0, real value);
THC_API void THCTensor_(set2d)(THCState* state, THCTensor* tensor, long x0, long x1, real value);
THC_API void THCTensor_(set3d)(THCState* state, THCTensor* tensor, long x0, long x1, long x2, real value);
THC_API void THCTensor_(set4d)(THCState* state, THCTensor* tensor, long x0, long x1, long x2, long x3, real value);
THC_API real THCTensor_(get1d)(THCState* state, const THCTensor* tensor, long x0);
THC_API real THCTensor_(get2d)(THCState* state, const THCTensor* tensor, long x0, long x1);
THC_API real THCTensor_(get3d)(THCState* state, const THCTensor* tensor, long x0, long x1, long x2);
THC_API real THCTensor_(get4d)(THCState* state, const THCTensor* tensor, long x0, long x1, long x2, long x3);
THC_API cudaTextureObject_t THCTensor_(getTextureObject)(THCState* state, THCTensor* self);
THC_API int THCTensor_(getDevice)(THCState* state, const THCTensor* self);
THC_API int THCTensor_(checkGPU)(THCState* state, unsigned int nTensors, ...);
THC_API THCDescBuff THCTensor_(sizeDesc)(THCState* state, const THCTensor* tensor);

#endif
