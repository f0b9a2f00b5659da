/* Copies between tensors of equal element counts. The Async forms do not wait for pinned host memory. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorCopy.h"
#else

THC_API void THCTensor_(copy)(THCState* state, THCTensor* self, THCTensor* source);
THC_API void THCTensor_(copyIgnoringOverlaps)(THCState* state, THCTensor* self, THCTensor* source);
THC_API void THCTensor_(copyByte)(THCState* state, THCTensor* self, THByteTensor* source);
THC_API void THCTensor_(copyChar)(THCState* state, THCTensor* self, THCharTensor* source);
THC_API void THCTensor_(copyShort)(THCState* state, THCTensor* self, THShortTensor* source);
THC_API void THCTensor_(copyInt)(THCState* state, THCTensor* self, THIntTensor* source);
THC_API void THCTensor_(copyLong)(THCState* state, THCTensor* self, THLongTensor* source);
THC_API void THCTensor_(copyFloat)(THCState* state, THCTensor* self, THFloatTensor* source);
THC_API void THCTensor_(copyDouble)(THCState* state, THCTensor* self, THDoubleTensor* source);
THC_API void THCTensor_(copyHalf)(THCState* state, THCTensor* self, THHalfTensor* source);
THC_API void THCTensor_(copyCudaByte)(THCState* state, THCTensor* dst, THCudaByteTensor* source);
THC_API void THCTensor_(copyCudaChar)(THCState* state, THCTensor* dst, THCudaCharTensor* source);
THC_API void THCTensor_(copyCudaShort)(THCState* state, THCTensor* dst, THCudaShortTensor* source);
THC_API void THCTensor_(copyCudaInt)(THCState* state, THCTensor* dst, THCudaIntTensor* source);
THC_API void THCTensor_(copyCudaLong)(THCState* state, THCTensor* dst, THCudaLongTensor* source);
THC_API void THCTensor_(copyCudaFloat)(THCState* state, THCTensor* dst, THCudaTensor* source);
THC_API void THCTensor_(copyCudaDouble)(THCState* state, THCTensor* dst, THCudaDoubleTensor* source);
THC_API void THCTensor_(copyCudaHalf)(THCState* state, THCTensor* dst, THCudaHalfTensor* source);
THC_API void TH_CONCAT_2(THByteTensor_copyCuda, Real)(THCState* state, THByteTensor* self, THCTensor* source);
THC_API void TH_CONCAT_2(THCharTensor_copyCuda, Real)(THCState* state, THCharTensor* self, THCTensor* source);
THC_API void TH_CONCAT_2(THShortTensor_copyCuda, Real)(THCState* state, THShortTensor* self, THCTensor* source);
THC_API void TH_CONCAT_2(THIntTensor_copyCuda, Real)(THCState* state, THIntTensor* self, THCTensor* source);
THC_API void TH_CONCAT_2(THLongTensor_copyCuda, Real)(THCState* state, THLongTensor* self, THCTensor* source);
THC_API void TH_CONCAT_2(THFloatTensor_copyCuda, Real)(THCState* state, THFloatTensor* self, THCTensor* source);
THC_API void TH_CONCAT_2(THDoubleTensor_copyCuda, Real)(THCState* state, THDoubleTensor* self, THCTensor* source);
THC_API void TH_CONCAT_2(THHalfTensor_copyCuda, Real)(THCState* state, THHalfTensor* self, THCTensor* source);
THC_API void THCTensor_(copyCuda)(THCState* state, THCTensor* self, THCTensor* source);
THC_API void THTensor_(copyCuda)(THCState* state, THTensor* self, THCTensor* source);
THC_API void THCTensor_(copyCPU)(THCState* state, THCTensor* self, THTensor* source);
THC_API void THCTensor_(copyAsyncCPU)(THCState* state, THCTensor* self, THTensor* source);
THC_API void THTensor_(copyAsyncCuda)(THCState* state, THTensor* self, THCTensor* source);

#endif
