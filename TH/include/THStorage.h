/* Storages: reference-counted flat arrays. */
#ifndef TH_STORAGE_INC
#define TH_STORAGE_INC

#include "THAllocator.h"
#include "THHalf.h"

#define THStorage TH_CONCAT_3(TH, Real, Storage)
#define THStorage_(NAME) TH_CONCAT_4(TH, Real, Storage_, NAME)

/* Bits of a storage's `flag`. */
#define TH_STORAGE_REFCOUNTED 1
#define TH_STORAGE_RESIZABLE 2
#define TH_STORAGE_FREEMEM 4 /* it owns `data` */
#define TH_STORAGE_VIEW 8    /* it holds a reference to `view` */

/* Unchecked access. */
#define TH_STORAGE_GET(self, i) ((self)->data[i])
#define TH_STORAGE_SET(self, i, value) (TH_STORAGE_GET(self, i) = (value))

#include "generic/THStorage.h"
#include "THGenerateEveryType.h"

#include "generic/THStorageCopy.h"
#include "THGenerateEveryType.h"

TH_API THDescBuff THLongStorage_sizeDesc(const THLongStorage* size);

/* A copy of `size` in which a -1 is replaced by whatever gives `nElement` elements. */
TH_API THLongStorage* THLongStorage_newInferSize(THLongStorage* size, ptrdiff_t nElement);

/* Broadcasting. Each returns 0, or -1 with a message in the buffer. Release the expanded arrays with THFree. */
TH_API int THLongStorage_inferSize2(THLongStorage* output, long* sizesA, long dimsA, long* sizesB, long dimsB,
                                    char* error_buffer, int buffer_len);
TH_API int THLongStorage_inferSizeN(THLongStorage* output, int n, long** sizes, long* dims, char* error_buffer,
                                    int buffer_len);
TH_API int THLongStorage_inferExpandGeometry(long* tensorSizes, long* tensorStrides, long tensorDim,
                                             THLongStorage* sizes, long** expandedSizes, long** expandedStrides,
                                             char* error_buffer, int buffer_len);

#endif
