// BLAS on raw memory. OpenBLAS starts sooner than the engines, so it gets the calls that it can take;
// the engines get the integers, 64-bit sizes, steps that it refuses, and large products.
#pragma once

#include <cblas.h>

#include <climits>

#include "TH/cpu/contract.hpp"
#include "TH/cpu/engines.hpp"
#include "TH/cpu/parallel.hpp"
#include "TH/cpu/vector/table.hpp"
#include "generic/tensor/blas.hpp"

namespace rk::cpu::blas {

using tensor::transposes;

template <class T>
inline constexpr tensor::Blas<Cpu, T> engines{};

// Such a call is over before the map engine would have planned it.
inline bool isShortRun(Index n, Index step = 1, Index otherStep = 1) {
  return step == 1 && otherStep == 1 && n < 2 * parallelGrain;
}

// Whether OpenBLAS has the type, and these are all positive ints.
template <class T, class... Numbers>
bool suitsOpenBlas(Numbers... numbers) {
  return isFloating<T> && ((numbers > 0 && numbers <= INT_MAX) && ...);
}

template <class T, class Result, class... Parameters, class ForDouble, class... Args>
auto openBlas(Result (*forFloat)(Parameters...), ForDouble forDouble, Args... arguments) {
  if constexpr (std::is_same_v<T, float>) {
    return forFloat(arguments...);
  } else if constexpr (std::is_same_v<T, double>) {
    return forDouble(arguments...);
  } else {  // never reached
    return Result();
  }
}

// The leading dimension as OpenBLAS wants it, or zero if the columns overlap.
inline Index leadingOf(Index rows, Index columns, Index leading) {
  return columns == 1 ? rows : leading < rows ? 0 : leading;
}
inline CBLAS_TRANSPOSE optionOf(char option) { return transposes(option) ? CblasTrans : CblasNoTrans; }

template <class T>
void copy(Index n, T* x, Index incx, T* y, Index incy) {
  if (isShortRun(n, incx, incy)) return void(std::copy_n(x, n, y));
  if (suitsOpenBlas<T>(n, incx, incy) && isShortRun(n))
    return openBlas<T>(cblas_scopy, cblas_dcopy, n, x, incx, y, incy);
  rk::copy(engines<T>.vector(y, n, incy), engines<T>.vector(x, n, incx));
}

template <class T>
void swap(Index n, T* x, Index incx, T* y, Index incy) {
  if (suitsOpenBlas<T>(n, incx, incy)) return openBlas<T>(cblas_sswap, cblas_dswap, n, x, incx, y, incy);
  if (n <= 0) return;
  const Temp<Cpu> saved = copyOf(engines<T>.vector(x, n, incx));
  copy(n, y, incy, x, incx);
  rk::copy(engines<T>.vector(y, n, incy), saved);
}

template <class T>
void scal(Index n, T a, T* x, Index incx) {
  if (isShortRun(n, incx) && a != 0) return vectorTable<T>().muls(x, x, a, n);
  if (suitsOpenBlas<T>(n, incx) && a != 0) return openBlas<T>(cblas_sscal, cblas_dscal, n, a, x, incx);
  engines<T>.scale(engines<T>.vector(x, n, incx), a);
}

template <class T>
void axpy(Index n, T a, T* x, Index incx, T* y, Index incy) {
  if (a == 0) return;
  if (isShortRun(n, incx, incy)) return vectorTable<T>().cadd(y, y, x, a, n);
  if (suitsOpenBlas<T>(n, incx, incy)) return openBlas<T>(cblas_saxpy, cblas_daxpy, n, a, x, incx, y, incy);
  const View<Cpu> sum = engines<T>.vector(y, n, incy);
  map(ops::AddScaled<T>{}, sum, sum, a, engines<T>.vector(x, n, incx));
}

template <class T>
T dot(Index n, T* x, Index incx, T* y, Index incy) {
  if (suitsOpenBlas<T>(n, incx, incy)) return openBlas<T>(cblas_sdot, cblas_ddot, n, x, incx, y, incy);
  T sum = 0;
  engines<T>.accumulate("ik,k->i", engines<T>.strided(&sum, 1, 1), engines<T>.vector(x, n, incx).unsqueeze(0),
                        engines<T>.vector(y, n, incy), 1, 0);
  return sum;
}

template <class T>
void ger(Index m, Index n, T alpha, T* x, Index incx, T* y, Index incy, T* a, Index lda) {
  if (const Index leading = leadingOf(m, n, lda); suitsOpenBlas<T>(m, n, incx, incy, leading)) {
    return openBlas<T>(cblas_sger, cblas_dger, CblasColMajor, m, n, alpha, x, incx, y, incy, a, leading);
  }
  engines<T>.ger(m, n, alpha, x, incx, y, incy, a, lda);
}

template <class T>
void gemv(char trans, Index m, Index n, T alpha, T* a, Index lda, T* x, Index incx, T beta, T* y, Index incy) {
  if (const Index leading = leadingOf(m, n, lda); suitsOpenBlas<T>(m, n, incx, incy, leading)) {
    return openBlas<T>(cblas_sgemv, cblas_dgemv, CblasColMajor, optionOf(trans), m, n, alpha, a, leading, x, incx, beta,
                       y, incy);
  }
  if (transposes(trans)) std::swap(m, n);
  engines<T>.accumulate("ik,k->i", engines<T>.strided(y, m, incy), engines<T>.matrix(a, m, n, lda, transposes(trans)),
                        engines<T>.strided(x, n, incx), alpha, beta);
}

template <class T>
void gemm(char transa, char transb, Index m, Index n, Index k, T alpha, T* a, Index lda, T* b, Index ldb, T beta, T* c,
          Index ldc) {
  constexpr double mostProductsForOpenBlas = 64 * 64 * 64;
  const Index leadingA = transposes(transa) ? leadingOf(k, m, lda) : leadingOf(m, k, lda);
  const Index leadingB = transposes(transb) ? leadingOf(n, k, ldb) : leadingOf(k, n, ldb);
  const Index leadingC = leadingOf(m, n, ldc);
  if (suitsOpenBlas<T>(m, n, k, leadingA, leadingB, leadingC) && double(m * n) * double(k) <= mostProductsForOpenBlas) {
    return openBlas<T>(cblas_sgemm, cblas_dgemm, CblasColMajor, optionOf(transa), optionOf(transb), m, n, k, alpha, a,
                       leadingA, b, leadingB, beta, c, leadingC);
  }
  engines<T>.gemm(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

}  // namespace rk::cpu::blas
