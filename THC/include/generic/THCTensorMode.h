/* The most frequent value along a dimension. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorMode.h"
#else

THC_API void THCTensor_(mode)(THCState* state, THCTensor* values, THCudaLongTensor* indices, THCTensor* input,
                              int dimension, int keepdim);

#endif
