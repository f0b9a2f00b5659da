/* Filling, building and joining tensors. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorMath.h"
#else

THC_API void THCTensor_(fill)(THCState* state, THCTensor* self, real value);
THC_API void THCTensor_(zero)(THCState* state, THCTensor* self);
THC_API void THCTensor_(zeros)(THCState* state, THCTensor* result, THLongStorage* size);
THC_API void THCTensor_(zerosLike)(THCState* state, THCTensor* result, THCTensor* input);
THC_API void THCTensor_(ones)(THCState* state, THCTensor* result, THLongStorage* size);
THC_API void THCTensor_(onesLike)(THCState* state, THCTensor* result, THCTensor* input);
THC_API void THCTensor_(reshape)(THCState* state, THCTensor* result, THCTensor* t, THLongStorage* size);
THC_API ptrdiff_t THCTensor_(numel)(THCState* state, THCTensor* t);
THC_API void THCTensor_(cat)(THCState* state, THCTensor* result, THCTensor* ta, THCTensor* tb, int dimension);
THC_API void THCTensor_(catArray)(THCState* state, THCTensor* result, THCTensor** inputs, int numInputs, int dimension);
THC_API void THCTensor_(nonzero)(THCState* state, THCudaLongTensor* tensor, THCTensor* self);
THC_API void THCTensor_(tril)(THCState* state, THCTensor* self, THCTensor* source, long k);
THC_API void THCTensor_(triu)(THCState* state, THCTensor* self, THCTensor* source, long k);
THC_API void THCTensor_(diag)(THCState* state, THCTensor* self, THCTensor* source, long k);
THC_API void THCTensor_(eye)(THCState* state, THCTensor* self, long n, long m);
THC_API accreal THCTensor_(trace)(THCState* state, THCTensor* self);
THC_API void THCTensor_(range)(THCState* state, THCTensor* result, accreal xmin, accreal xmax, accreal step);
THC_API void THCTensor_(arange)(THCState* state, THCTensor* result, accreal xmin, accreal xmax, accreal step);

#ifdef THC_REAL_IS_FLOATING
THC_API void THCTensor_(linspace)(THCState* state, THCTensor* result, real a, real b, long n);
THC_API void THCTensor_(logspace)(THCState* state, THCTensor* result, real a, real b, long n);
#endif

#endif
