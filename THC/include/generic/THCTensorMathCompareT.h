/* Comparisons of two tensors. The T forms give a tensor of the same type instead of a mask. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorMathCompareT.h"
#else

THC_API void THCTensor_(ltTensor)(THCState* state, THCudaByteTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(gtTensor)(THCState* state, THCudaByteTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(leTensor)(THCState* state, THCudaByteTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(geTensor)(THCState* state, THCudaByteTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(eqTensor)(THCState* state, THCudaByteTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(neTensor)(THCState* state, THCudaByteTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(ltTensorT)(THCState* state, THCTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(gtTensorT)(THCState* state, THCTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(leTensorT)(THCState* state, THCTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(geTensorT)(THCState* state, THCTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(eqTensorT)(THCState* state, THCTensor* self, THCTensor* source1, THCTensor* source2);
THC_API void THCTensor_(neTensorT)(THCState* state, THCTensor* self, THCTensor* source1, THCTensor* source2);

#endif
