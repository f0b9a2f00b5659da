/* Stable sorts along a dimension; descending if `order` is not zero. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorSort.h"
#else

THC_API void THCTensor_(sortKeyValueInplace)(THCState* state, THCTensor* keys, THCudaLongTensor* values, int dim,
                                             int order);
THC_API void THCTensor_(sort)(THCState* state, THCTensor* sorted, THCudaLongTensor* indices, THCTensor* input, int dim,
                              int order);

#endif
