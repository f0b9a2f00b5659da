/* Factorisations and linear systems. They need no MAGMA. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorMathMagma.h"
#else

#if defined(THC_REAL_IS_FLOAT) || defined(THC_REAL_IS_DOUBLE)
THC_API void THCTensor_(gesv)(THCState* state, THCTensor* rb, THCTensor* ra, THCTensor* b, THCTensor* a);
THC_API void THCTensor_(gels)(THCState* state, THCTensor* rb, THCTensor* ra, THCTensor* b, THCTensor* a);
THC_API void THCTensor_(syev)(THCState* state, THCTensor* re, THCTensor* rv, THCTensor* a, const char* jobz,
                              const char* uplo);
THC_API void THCTensor_(geev)(THCState* state, THCTensor* re, THCTensor* rv, THCTensor* a, const char* jobvr);
THC_API void THCTensor_(gesvd)(THCState* state, THCTensor* ru, THCTensor* rs, THCTensor* rv, THCTensor* a,
                               const char* jobu);
THC_API void THCTensor_(gesvd2)(THCState* state, THCTensor* ru, THCTensor* rs, THCTensor* rv, THCTensor* ra,
                                THCTensor* a, const char* jobu);
THC_API void THCTensor_(getri)(THCState* state, THCTensor* ra, THCTensor* a);
THC_API void THCTensor_(potri)(THCState* state, THCTensor* ra, THCTensor* a, const char* uplo);
THC_API void THCTensor_(potrf)(THCState* state, THCTensor* ra, THCTensor* a, const char* uplo);
THC_API void THCTensor_(potrs)(THCState* state, THCTensor* rb, THCTensor* a, THCTensor* b, const char* uplo);
THC_API void THCTensor_(qr)(THCState* state, THCTensor* rq, THCTensor* rr, THCTensor* a);
#endif

#endif
