/* A tensor of one element type: its lifetime, shape and views. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THTensor.h"
#else

typedef struct THTensor {
  long* size;   /* `size` and `stride` are separate THAlloc blocks */
  long* stride; /* in elements */
  int nDimension;
  THStorage* storage;
  ptrdiff_t storageOffset;
  int refcount;
  char flag;
} THTensor;

/* Every new... function gives the caller one reference. A NULL or negative stride means contiguous. */
TH_API THTensor* THTensor_(new)(void);
TH_API THTensor* THTensor_(newWithSize)(THLongStorage* size, THLongStorage* stride);
TH_API THTensor* THTensor_(newWithSize1d)(long size0);
TH_API THTensor* THTensor_(newWithSize2d)(long size0, long size1);
TH_API THTensor* THTensor_(newWithSize3d)(long size0, long size1, long size2);
TH_API THTensor* THTensor_(newWithSize4d)(long size0, long size1, long size2, long size3);
TH_API THTensor* THTensor_(newClone)(THTensor* self);
TH_API THTensor* THTensor_(newContiguous)(THTensor* tensor);
TH_API void THTensor_(retain)(THTensor* self);
TH_API void THTensor_(free)(THTensor* self);
TH_API void THTensor_(freeCopyTo)(THTensor* self, THTensor* dst);
TH_API void THTensor_(setFlag)(THTensor* self, const char flag);
TH_API void THTensor_(clearFlag)(THTensor* self, const char flag);

/* Shape and layout. */
TH_API int THTensor_(nDimension)(const THTensor* self);
TH_API ptrdiff_t THTensor_(nElement)(const THTensor* self);
TH_API long THTensor_(size)(const THTensor* self, int dim);
TH_API long THTensor_(stride)(const THTensor* self, int dim);
TH_API THLongStorage* THTensor_(newSizeOf)(THTensor* self);
TH_API THLongStorage* THTensor_(newStrideOf)(THTensor* self);
TH_API int THTensor_(isContiguous)(const THTensor* self);
TH_API int THTensor_(isSameSizeAs)(const THTensor* self, const THTensor* src);
TH_API int THTensor_(isSetTo)(const THTensor* self, const THTensor* src);
TH_API int THTensor_(isSize)(const THTensor* self, const THLongStorage* dims);
TH_API THDescBuff THTensor_(desc)(const THTensor* tensor);
TH_API THDescBuff THTensor_(sizeDesc)(const THTensor* tensor);

/* Memory, and checked access to one element. */
TH_API real* THTensor_(data)(const THTensor* self);
TH_API THStorage* THTensor_(storage)(const THTensor* self);
TH_API ptrdiff_t THTensor_(storageOffset)(const THTensor* self);
TH_API real THTensor_(get1d)(const THTensor* tensor, long x0);
TH_API real THTensor_(get2d)(const THTensor* tensor, long x0, long x1);
TH_API real THTensor_(get3d)(const THTensor* tensor, long x0, long x1, long x2);
TH_API real THTensor_(get4d)(const THTensor* tensor, long x0, long x1, long x2, long x3);
TH_API void THTensor_(set1d)(THTensor* tensor, long x0, real value);
TH_API void THTensor_(set2d)(THTensor* tensor, long x0, long x1, real value);
TH_API void THTensor_(set3d)(THTensor* tensor, long x0, long x1, long x2, real value);
TH_API void THTensor_(set4d)(THTensor* tensor, long x0, long x1, long x2, long x3, real value);

/* Resizing keeps the contents and never shrinks the storage. */
TH_API void THTensor_(resize)(THTensor* tensor, THLongStorage* size, THLongStorage* stride);
TH_API void THTensor_(resizeAs)(THTensor* tensor, THTensor* src);
TH_API void THTensor_(resizeNd)(THTensor* tensor, int nDimension, long* size, long* stride);
TH_API void THTensor_(resize1d)(THTensor* tensor, long size0);
TH_API void THTensor_(resize2d)(THTensor* tensor, long size0, long size1);
TH_API void THTensor_(resize3d)(THTensor* tensor, long size0, long size1, long size2);
TH_API void THTensor_(resize4d)(THTensor* tensor, long size0, long size1, long size2, long size3);
TH_API void THTensor_(resize5d)(THTensor* tensor, long size0, long size1, long size2, long size3, long size4);

/* New views of existing memory. */
TH_API THTensor* THTensor_(newWithTensor)(THTensor* tensor);
TH_API THTensor* THTensor_(newWithStorage)(THStorage* storage, ptrdiff_t storageOffset, THLongStorage* size,
                                           THLongStorage* stride);
TH_API THTensor* THTensor_(newWithStorage1d)(THStorage* storage, ptrdiff_t storageOffset, long size0, long stride0);
TH_API THTensor* THTensor_(newWithStorage2d)(THStorage* storage, ptrdiff_t storageOffset, long size0, long stride0,
                                             long size1, long stride1);
TH_API THTensor* THTensor_(newWithStorage3d)(THStorage* storage, ptrdiff_t storageOffset, long size0, long stride0,
                                             long size1, long stride1, long size2, long stride2);
TH_API THTensor* THTensor_(newWithStorage4d)(THStorage* storage, ptrdiff_t storageOffset, long size0, long stride0,
                                             long size1, long stride1, long size2, long stride2, long size3,
                                             long stride3);
TH_API THTensor* THTensor_(newSelect)(THTensor* tensor, int dim, long sliceIndex);
TH_API THTensor* THTensor_(newNarrow)(THTensor* tensor, int dim, long firstIndex, long size);
TH_API THTensor* THTensor_(newTranspose)(THTensor* tensor, int dimension1, int dimension2);
TH_API THTensor* THTensor_(newUnfold)(THTensor* tensor, int dim, long size, long step);
TH_API THTensor* THTensor_(newView)(THTensor* tensor, THLongStorage* size);
TH_API THTensor* THTensor_(newExpand)(THTensor* tensor, THLongStorage* size);

/* These make the first argument a view. A NULL `src` means that argument itself. */
TH_API void THTensor_(narrow)(THTensor* self, THTensor* src, int dim, long firstIndex, long size);
TH_API void THTensor_(select)(THTensor* self, THTensor* src, int dim, long sliceIndex);
TH_API void THTensor_(transpose)(THTensor* self, THTensor* src, int dimension1, int dimension2);
TH_API void THTensor_(unfold)(THTensor* self, THTensor* src, int dim, long size, long step);
TH_API void THTensor_(squeeze)(THTensor* self, THTensor* src);
TH_API void THTensor_(squeeze1d)(THTensor* self, THTensor* src, int dim);
TH_API void THTensor_(unsqueeze1d)(THTensor* self, THTensor* src, int dim);

TH_API void THTensor_(set)(THTensor* self, THTensor* src);
TH_API void THTensor_(setStorage)(THTensor* self, THStorage* storage, ptrdiff_t storageOffset, THLongStorage* size,
                                  THLongStorage* stride);
TH_API void THTensor_(setStorageNd)(THTensor* self, THStorage* storage, ptrdiff_t storageOffset, int nDimension,
                                    long* size, long* stride);
TH_API void THTensor_(setStorage1d)(THTensor* self, THStorage* storage, ptrdiff_t storageOffset, long size0,
                                    long stride0);
TH_API void THTensor_(setStorage2d)(THTensor* self, THStorage* storage, ptrdiff_t storageOffset, long size0,
                                    long stride0, long size1, long stride1);
TH_API void THTensor_(setStorage3d)(THTensor* self, THStorage* storage, ptrdiff_t storageOffset, long size0,
                                    long stride0, long size1, long stride1, long size2, long stride2);
TH_API void THTensor_(setStorage4d)(THTensor* self, THStorage* storage, ptrdiff_t storageOffset, long size0,
                                    long stride0, long size1, long stride1, long size2, long stride2, long size3,
                                    long stride3);
TH_API void THTensor_(expand)(THTensor* result, THTensor* tensor, THLongStorage* size);
TH_API void THTensor_(expandNd)(THTensor** rets, THTensor** ops, int count);

#endif
