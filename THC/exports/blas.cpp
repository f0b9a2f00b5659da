#include "generic/tensor/blas.hpp"

#include "THC/cuda/contract.hpp"
#include "THC/cuda/engines.hpp"
#include "THC/cuda/gemm/cublas.hpp"
#include "THC/exports/call.hpp"
#include "generic/ops/statistics.hpp"

using namespace rk;
using tensor::transposes;

namespace {

template <class T>
using Blas = tensor::Blas<Cuda, T>;

template <class T>
Compute<T> dot(Cuda device, Index n, T* x, Index incx, T* y, Index incy) {
  const Blas<T> blas{device};
  return n <= 0 ? 0
                : Compute<T>(reduceAll(ops::Dot<Compute<T>>{}, blas.vector(x, n, incx), blas.vector(y, n, incy))[0]);
}

template <class T>
void gemv(Cuda device, char trans, Index m, Index n, T alpha, T* a, Index lda, T* x, Index incx, T beta, T* y,
          Index incy) {
  const Blas<T> blas{device};
  if (transposes(trans)) std::swap(m, n);
  blas.accumulate("ik,k->i", blas.vector(y, m, incy), blas.matrix(a, m, n, lda, transposes(trans)),
                  blas.vector(x, n, incx), alpha, beta);
}

template <class T>
void gemm(Cuda device, char transa, char transb, Index m, Index n, Index k, Compute<T> alpha, T* a, Index lda, T* b,
          Index ldb, Compute<T> beta, T* c, Index ldc) {
  Blas<T>{device}.gemm(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

// A stored matrix of one column may come with any leading dimension, which cuBLAS would refuse.
void runBatch(THCState* state, cuda::Gemm batch) {
  const auto mend = [](cuda::Matrices& x, Index rows, Index columns) {
    if (x.transposed) std::swap(rows, columns);
    if (columns == 1) x.leading = larger(rows, 1);
  };
  mend(batch.a, batch.rows, batch.depth);
  mend(batch.b, batch.depth, batch.columns);
  mend(batch.c, batch.rows, batch.columns);
  guard([&] { batch.run({state}); });
}

template <class Pointee>
cuda::Matrices batchOf(ElementType type, const Pointee* data, char option, Index leading, Index step = 0) {
  return {const_cast<void*>(static_cast<const void*>(data)), type, transposes(option), leading, step};
}

template <class... P, class... A>
void callCublas(THCState* state, cublasStatus_t (*routine)(cublasHandle_t, P...), A... arguments) {
  guard([&] { cuda::check(routine(cuda::blasOf({state}), arguments...)); });
}

}  // namespace

#define RK_ALL_PRECISIONS(P, T, Scalar)                                                                       \
  Scalar THCudaBlas_##P##dot(THCState* state, long n, T* x, long incx, T* y, long incy) {                     \
    return call(state, dot<Stored<T>>, n, x, incx, y, incy);                                                  \
  }                                                                                                           \
  void THCudaBlas_##P##gemm(THCState* state, char transa, char transb, long m, long n, long k, T alpha, T* a, \
                            long lda, T* b, long ldb, T beta, T* c, long ldc) {                               \
    call(state, gemm<Stored<T>>, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);               \
  }
RK_ALL_PRECISIONS(H, half, float)

#define RK_FULL_PRECISIONS(P, T)                                                                                       \
  RK_ALL_PRECISIONS(P, T, T)                                                                                           \
  void THCudaBlas_##P##gemv(THCState* state, char trans, long m, long n, T alpha, T* a, long lda, T* x, long incx,     \
                            T beta, T* y, long incy) {                                                                 \
    call(state, gemv<T>, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);                                          \
  }                                                                                                                    \
  void THCudaBlas_##P##ger(THCState* state, long m, long n, T alpha, T* x, long incx, T* y, long incy, T* a,           \
                           long lda) {                                                                                 \
    guard([&] { Blas<T>{{state}}.ger(m, n, alpha, x, incx, y, incy, a, lda); });                                       \
  }                                                                                                                    \
  void THCudaBlas_##P##gemmBatched(THCState* state, char transa, char transb, long m, long n, long k, T alpha,         \
                                   const T* a[], long lda, const T* b[], long ldb, T beta, T* c[], long ldc,           \
                                   long count) {                                                                       \
    runBatch(state, {count, m, n, k, batchOf(typeOf<T>, a, transa, lda), batchOf(typeOf<T>, b, transb, ldb),           \
                     batchOf(typeOf<T>, c, 'n', ldc), alpha, beta, true});                                             \
  }                                                                                                                    \
  void THCudaBlas_##P##gemmStridedBatched(THCState* state, char transa, char transb, long m, long n, long k, T alpha,  \
                                          const T* a, long lda, long stepA, const T* b, long ldb, long stepB, T beta,  \
                                          T* c, long ldc, long stepC, long count) {                                    \
    runBatch(state, {count, m, n, k, batchOf(typeOf<T>, a, transa, lda, stepA),                                        \
                     batchOf(typeOf<T>, b, transb, ldb, stepB), batchOf(typeOf<T>, c, 'n', ldc, stepC), alpha, beta}); \
  }                                                                                                                    \
  void THCudaBlas_##P##getrf(THCState* state, int n, T** a, int lda, int* pivots, int* info, int count) {              \
    callCublas(state, cublas##P##getrfBatched, n, a, lda, pivots, info, count);                                        \
  }                                                                                                                    \
  void THCudaBlas_##P##getrs(THCState* state, char transa, int n, int nrhs, const T** a, int lda, int* pivots, T** b,  \
                             int ldb, int* info, int count) {                                                          \
    callCublas(state, cublas##P##getrsBatched, transposes(transa) ? CUBLAS_OP_T : CUBLAS_OP_N, n, nrhs, a, lda,        \
               pivots, b, ldb, info, count);                                                                           \
  }                                                                                                                    \
  void THCudaBlas_##P##getri(THCState* state, int n, const T** a, int lda, int* pivots, T** c, int ldc, int* info,     \
                             int count) {                                                                              \
    callCublas(state, cublas##P##getriBatched, n, a, lda, pivots, c, ldc, info, count);                                \
  }
RK_FULL_PRECISIONS(S, float)
RK_FULL_PRECISIONS(D, double)
