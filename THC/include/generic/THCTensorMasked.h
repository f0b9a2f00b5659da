/* Elements chosen by a mask. The Byte forms take the mask from the host. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorMasked.h"
#else

THC_API void THCTensor_(maskedFill)(THCState* state, THCTensor* tensor, THCudaByteTensor* mask, real value);
THC_API void THCTensor_(maskedFillByte)(THCState* state, THCTensor* tensor, THByteTensor* mask, real value);
THC_API void THCTensor_(maskedCopy)(THCState* state, THCTensor* tensor, THCudaByteTensor* mask, THCTensor* source);
THC_API void THCTensor_(maskedCopyByte)(THCState* state, THCTensor* tensor, THByteTensor* mask, THCTensor* source);
THC_API void THCTensor_(maskedSelect)(THCState* state, THCTensor* tensor, THCTensor* source, THCudaByteTensor* mask);
THC_API void THCTensor_(maskedSelectByte)(THCState* state, THCTensor* tensor, THCTensor* source, THByteTensor* mask);

#endif
