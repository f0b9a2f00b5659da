// BLAS on raw memory, for any element type and 64-bit sizes.
#pragma once

#include "TH/cpu/contract.hpp"
#include "TH/cpu/engines.hpp"
#include "TH/cpu/parallel.hpp"
#include "TH/cpu/vector/table.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::cpu::blas {

template <class T>
View<Cpu> strided(const T* first, Index n, Index step) {
  return {{}, typeOf<T>, first, {larger(n, 0)}, {step}};
}

// Under a negative step, BLAS starts from the far end. Torch7's own loops for integers never did.
template <class T>
View<Cpu> vector(const T* x, Index n, Index step) {
  return strided(isFloating<T> && step < 0 && n > 0 ? x - (n - 1) * step : x, n, step);
}

// A column-major matrix, or its transpose. Where there is one column, `leading` may be anything.
template <class T>
View<Cpu> matrix(const T* a, Index rows, Index columns, Index leading, bool transposed = false) {
  require(rows >= 0 && columns >= 0, "invalid matrix size {} x {}", rows, columns);
  return {{}, typeOf<T>, a, {rows, columns}, transposed ? Dims{leading, 1} : Dims{1, leading}};
}

inline bool transposes(char option) { return option == 't' || option == 'T' || option == 'c' || option == 'C'; }

// Such a call is over before the map engine would have planned it.
inline bool isShortRun(Index n, Index step, Index otherStep = 1) {
  return step == 1 && otherStep == 1 && n < 2 * parallelGrain;
}

template <class T>
void scale(const View<Cpu>& x, T factor) {
  factor == 0 ? rk::copy(x, factor) : map(ops::Multiply<T>{}, x, x, factor);
}

// result = alpha * products + beta * result
template <class T>
void accumulate(std::string_view letters, const View<Cpu>& result, const View<Cpu>& a, const View<Cpu>& b, T alpha,
                T beta) {
  if (result.count() == 0) return;
  if (a.count() == 0) return scale(result, beta);
  const Update<Cpu> out(result, {a, b});
  contract(letters, out, a, b, Blend::onto(out, alpha, beta));
  out.commit();
}

template <class T>
void copy(Index n, T* x, Index incx, T* y, Index incy) {
  if (isShortRun(n, incx, incy)) return void(std::copy_n(x, n, y));
  rk::copy(vector(y, n, incy), vector(x, n, incx));
}

template <class T>
void swap(Index n, T* x, Index incx, T* y, Index incy) {
  if (n <= 0) return;
  const Temp<Cpu> saved = copyOf(vector(x, n, incx));
  copy(n, y, incy, x, incx);
  rk::copy(vector(y, n, incy), saved);
}

template <class T>
void scal(Index n, T a, T* x, Index incx) {
  if (isShortRun(n, incx) && a != 0) return vectorTable<T>().muls(x, x, a, n);
  scale(vector(x, n, incx), a);
}

template <class T>
void axpy(Index n, T a, T* x, Index incx, T* y, Index incy) {
  if (a == 0) return;
  if (isShortRun(n, incx, incy)) return vectorTable<T>().cadd(y, y, x, a, n);
  const View<Cpu> sum = vector(y, n, incy);
  map(ops::AddScaled<T>{}, sum, sum, a, vector(x, n, incx));
}

template <class T>
T dot(Index n, T* x, Index incx, T* y, Index incy) {
  T sum = 0;
  accumulate<T>("ik,k->i", strided(&sum, 1, 1), vector(x, n, incx).unsqueeze(0), vector(y, n, incy), 1, 0);
  return sum;
}

template <class T>
void ger(Index m, Index n, T alpha, T* x, Index incx, T* y, Index incy, T* a, Index lda) {
  accumulate<T>("i,j->ij", matrix(a, m, n, lda), vector(x, m, incx), vector(y, n, incy), alpha, 1);
}

template <class T>
void gemv(char trans, Index m, Index n, T alpha, T* a, Index lda, T* x, Index incx, T beta, T* y, Index incy) {
  if (transposes(trans)) std::swap(m, n);
  accumulate("ik,k->i", strided(y, m, incy), matrix(a, m, n, lda, transposes(trans)), strided(x, n, incx), alpha, beta);
}

template <class T>
void gemm(char transa, char transb, Index m, Index n, Index k, T alpha, T* a, Index lda, T* b, Index ldb, T beta, T* c,
          Index ldc) {
  accumulate("ik,kj->ij", matrix(c, m, n, ldc), matrix(a, m, k, lda, transposes(transa)),
             matrix(b, k, n, ldb, transposes(transb)), alpha, beta);
}

}  // namespace rk::cpu::blas
