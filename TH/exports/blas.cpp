#ifndef TH_GENERIC_FILE
#include "TH/cpu/blas.hpp"

#include "TH/exports/call.hpp"

using namespace rk;
namespace blas = cpu::blas;

#define TH_GENERIC_FILE "TH/exports/blas.cpp"
#include "THGenerateAllTypes.h"
#else

void THBlas_(copy)(long n, real* x, long incx, real* y, long incy) { call(blas::copy<real>, n, x, incx, y, incy); }
void THBlas_(swap)(long n, real* x, long incx, real* y, long incy) { call(blas::swap<real>, n, x, incx, y, incy); }
void THBlas_(scal)(long n, real a, real* x, long incx) { call(blas::scal<real>, n, a, x, incx); }
void THBlas_(axpy)(long n, real a, real* x, long incx, real* y, long incy) {
  call(blas::axpy<real>, n, a, x, incx, y, incy);
}
real THBlas_(dot)(long n, real* x, long incx, real* y, long incy) { return call(blas::dot<real>, n, x, incx, y, incy); }
void THBlas_(ger)(long m, long n, real alpha, real* x, long incx, real* y, long incy, real* a, long lda) {
  call(blas::ger<real>, m, n, alpha, x, incx, y, incy, a, lda);
}
void THBlas_(gemv)(char trans, long m, long n, real alpha, real* a, long lda, real* x, long incx, real beta, real* y,
                   long incy) {
  call(blas::gemv<real>, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
void THBlas_(gemm)(char transa, char transb, long m, long n, long k, real alpha, real* a, long lda, real* b, long ldb,
                   real beta, real* c, long ldc) {
  call(blas::gemm<real>, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

#endif
