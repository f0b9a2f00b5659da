/* Linear algebra on matrices. Results come first. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THTensorLapack.h"
#else

/* Linear systems, least squares and inverses. */
TH_API void THTensor_(gesv)(THTensor* rb, THTensor* ra, THTensor* b, THTensor* a);
TH_API void THTensor_(trtrs)(THTensor* rb, THTensor* ra, THTensor* b, THTensor* a, const char* uplo, const char* trans,
                             const char* diag);
TH_API void THTensor_(gels)(THTensor* rb, THTensor* ra, THTensor* b, THTensor* a);
TH_API void THTensor_(getri)(THTensor* ra, THTensor* a);

/* Batched LU. */
TH_API void THTensor_(btrifact)(THTensor* ra, THIntTensor* rpivots, THIntTensor* rinfo, int pivot, THTensor* a);
TH_API void THTensor_(btrisolve)(THTensor* rb, THTensor* b, THTensor* atf, THIntTensor* pivots);

/* Cholesky. */
TH_API void THTensor_(potrf)(THTensor* ra, THTensor* a, const char* uplo);
TH_API void THTensor_(potrs)(THTensor* rb, THTensor* b, THTensor* a, const char* uplo);
TH_API void THTensor_(potri)(THTensor* ra, THTensor* a, const char* uplo);
TH_API void THTensor_(pstrf)(THTensor* ra, THIntTensor* rpiv, THTensor* a, const char* uplo, real tol);

/* QR. */
TH_API void THTensor_(qr)(THTensor* rq, THTensor* rr, THTensor* a);
TH_API void THTensor_(geqrf)(THTensor* ra, THTensor* rtau, THTensor* a);
TH_API void THTensor_(orgqr)(THTensor* ra, THTensor* a, THTensor* tau);
TH_API void THTensor_(ormqr)(THTensor* ra, THTensor* a, THTensor* tau, THTensor* c, const char* side,
                             const char* trans);

/* Eigenvalues and singular values. */
TH_API void THTensor_(syev)(THTensor* re, THTensor* rv, THTensor* a, const char* jobz, const char* uplo);
TH_API void THTensor_(geev)(THTensor* re, THTensor* rv, THTensor* a, const char* jobvr);
TH_API void THTensor_(gesvd)(THTensor* ru, THTensor* rs, THTensor* rv, THTensor* a, const char* jobu);
TH_API void THTensor_(gesvd2)(THTensor* ru, THTensor* rs, THTensor* rv, THTensor* ra, THTensor* a, const char* jobu);

#endif
