/* Reductions along a dimension and of the whole tensor. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorMathReduce.h"
#else

THC_API void THCTensor_(sum)(THCState* state, THCTensor* self, THCTensor* source, long dim, int keepdim);
THC_API void THCTensor_(prod)(THCState* state, THCTensor* self, THCTensor* source, long dim, int keepdim);
THC_API void THCTensor_(mean)(THCState* state, THCTensor* self, THCTensor* source, long dim, int keepdim);
THC_API accreal THCTensor_(sumall)(THCState* state, THCTensor* self);
THC_API accreal THCTensor_(prodall)(THCState* state, THCTensor* self);
THC_API accreal THCTensor_(meanall)(THCState* state, THCTensor* self);
THC_API void THCTensor_(min)(THCState* state, THCTensor* values, THCudaLongTensor* indices, THCTensor* source, long dim,
                             int keepdim);
THC_API void THCTensor_(max)(THCState* state, THCTensor* values, THCudaLongTensor* indices, THCTensor* source, long dim,
                             int keepdim);
THC_API real THCTensor_(minall)(THCState* state, THCTensor* self);
THC_API real THCTensor_(maxall)(THCState* state, THCTensor* self);
THC_API real THCTensor_(medianall)(THCState* state, THCTensor* self);
THC_API void THCTensor_(median)(THCState* state, THCTensor* values, THCudaLongTensor* indices, THCTensor* source,
                                long dim, int keepdim);
THC_API accreal THCTensor_(dist)(THCState* state, THCTensor* self, THCTensor* source, real value);

#ifdef THC_REAL_IS_FLOATING
THC_API void THCTensor_(renorm)(THCState* state, THCTensor* self, THCTensor* source, real value, long dimension,
                                real max_norm);
THC_API void THCTensor_(std)(THCState* state, THCTensor* self, THCTensor* source, long dim, int biased, int keepdim);
THC_API void THCTensor_(norm)(THCState* state, THCTensor* self, THCTensor* source, real value, long dimension,
                              int keepdim);
THC_API void THCTensor_(var)(THCState* state, THCTensor* self, THCTensor* source, long dim, int biased, int keepdim);
THC_API accreal THCTensor_(stdall)(THCState* state, THCTensor* self, int biased);
THC_API accreal THCTensor_(normall)(THCState* state, THCTensor* self, real value);
THC_API accreal THCTensor_(varall)(THCState* state, THCTensor* self, int biased);
#endif

#endif
