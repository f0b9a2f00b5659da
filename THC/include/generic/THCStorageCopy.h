/* Copies between storages of equal size, of any type, on the host or on any device. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCStorageCopy.h"
#else

THC_API void THCStorage_(rawCopy)(THCState* state, THCStorage* storage, real* source);
THC_API void THCStorage_(copy)(THCState* state, THCStorage* storage, THCStorage* source);
THC_API void THCStorage_(copyByte)(THCState* state, THCStorage* storage, THByteStorage* source);
THC_API void THCStorage_(copyChar)(THCState* state, THCStorage* storage, THCharStorage* source);
THC_API void THCStorage_(copyShort)(THCState* state, THCStorage* storage, THShortStorage* source);
THC_API void THCStorage_(copyInt)(THCState* state, THCStorage* storage, THIntStorage* source);
THC_API void THCStorage_(copyLong)(THCState* state, THCStorage* storage, THLongStorage* source);
THC_API void THCStorage_(copyFloat)(THCState* state, THCStorage* storage, THFloatStorage* source);
THC_API void THCStorage_(copyDouble)(THCState* state, THCStorage* storage, THDoubleStorage* source);
THC_API void THCStorage_(copyHalf)(THCState* state, THCStorage* storage, THHalfStorage* source);
THC_API void THCStorage_(copyCudaByte)(THCState* state, THCStorage* storage, THCudaByteStorage* source);
THC_API void THCStorage_(copyCudaChar)(THCState* state, THCStorage* storage, THCudaCharStorage* source);
THC_API void THCStorage_(copyCudaShort)(THCState* state, THCStorage* storage, THCudaShortStorage* source);
THC_API void THCStorage_(copyCudaInt)(THCState* state, THCStorage* storage, THCudaIntStorage* source);
THC_API void THCStorage_(copyCudaLong)(THCState* state, THCStorage* storage, THCudaLongStorage* source);
THC_API void THCStorage_(copyCudaFloat)(THCState* state, THCStorage* storage, THCudaStorage* source);
THC_API void THCStorage_(copyCudaDouble)(THCState* state, THCStorage* storage, THCudaDoubleStorage* source);
THC_API void THCStorage_(copyCudaHalf)(THCState* state, THCStorage* storage, THCudaHalfStorage* source);
THC_API void TH_CONCAT_2(THByteStorage_copyCuda, Real)(THCState* state, THByteStorage* self, THCStorage* source);
THC_API void TH_CONCAT_2(THCharStorage_copyCuda, Real)(THCState* state, THCharStorage* self, THCStorage* source);
THC_API void TH_CONCAT_2(THShortStorage_copyCuda, Real)(THCState* state, THShortStorage* self, THCStorage* source);
THC_API void TH_CONCAT_2(THIntStorage_copyCuda, Real)(THCState* state, THIntStorage* self, THCStorage* source);
THC_API void TH_CONCAT_2(THLongStorage_copyCuda, Real)(THCState* state, THLongStorage* self, THCStorage* source);
THC_API void TH_CONCAT_2(THFloatStorage_copyCuda, Real)(THCState* state, THFloatStorage* self, THCStorage* source);
THC_API void TH_CONCAT_2(THDoubleStorage_copyCuda, Real)(THCState* state, THDoubleStorage* self, THCStorage* source);
THC_API void TH_CONCAT_2(THHalfStorage_copyCuda, Real)(THCState* state, THHalfStorage* self, THCStorage* source);
THC_API void THStorage_(copyCuda)(THCState* state, THStorage* self, THCStorage* source);
THC_API void THCStorage_(copyCuda)(THCState* state, THCStorage* self, THCStorage* source);
THC_API void THCStorage_(copyCPU)(THCState* state, THCStorage* self, THStorage* source);

#endif
