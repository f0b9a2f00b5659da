/* Copies between storages of equal size, converting the type. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THStorageCopy.h"
#else

TH_API void THStorage_(copy)(THStorage* storage, THStorage* src);
TH_API void THStorage_(copyByte)(THStorage* storage, struct THByteStorage* src);
TH_API void THStorage_(copyChar)(THStorage* storage, struct THCharStorage* src);
TH_API void THStorage_(copyShort)(THStorage* storage, struct THShortStorage* src);
TH_API void THStorage_(copyInt)(THStorage* storage, struct THIntStorage* src);
TH_API void THStorage_(copyLong)(THStorage* storage, struct THLongStorage* src);
TH_API void THStorage_(copyFloat)(THStorage* storage, struct THFloatStorage* src);
TH_API void THStorage_(copyDouble)(THStorage* storage, struct THDoubleStorage* src);
TH_API void THStorage_(copyHalf)(THStorage* storage, struct THHalfStorage* src);
TH_API void THStorage_(rawCopy)(THStorage* storage, real* src);

#endif
