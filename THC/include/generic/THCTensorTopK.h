/* The k smallest along a dimension, or the largest if `dir` is not zero. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorTopK.h"
#else

THC_API void THCTensor_(topk)(THCState* state, THCTensor* topK, THCudaLongTensor* indices, THCTensor* input, long k,
                              int dim, int dir, int sorted);

#endif
