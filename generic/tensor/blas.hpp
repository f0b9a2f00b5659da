// The vectors and matrices of BLAS, which are raw memory, as views for the engines.
#pragma once

#include "generic/engines/contract.hpp"
#include "generic/engines/output.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::tensor {

inline bool transposes(char option) { return option == 't' || option == 'T' || option == 'c' || option == 'C'; }

template <class D, class T>
struct Blas {
  [[no_unique_address]] D device;

  View<D> strided(const T* first, Index n, Index step) const {
    return {device, typeOf<T>, first, {larger(n, 0)}, {step}};
  }

  // Under a negative step, BLAS starts from the far end. Torch7's own loops for integers never did.
  View<D> vector(const T* x, Index n, Index step) const {
    return strided(isFloating<T> && step < 0 && n > 0 ? x - (n - 1) * step : x, n, step);
  }

  // A column-major matrix, or its transpose. Where there is one column, `leading` may be anything.
  View<D> matrix(const T* a, Index rows, Index columns, Index leading, bool transposed = false) const {
    require(rows >= 0 && columns >= 0, "invalid matrix size {} x {}", rows, columns);
    return {device, typeOf<T>, a, {rows, columns}, transposed ? Dims{leading, 1} : Dims{1, leading}};
  }

  static void scale(const View<D>& x, Compute<T> factor) {
    factor == 0 ? rk::copy(x, factor) : map(ops::Multiply<Compute<T>>{}, x, x, factor);
  }

  // result = alpha * products + beta * result
  static void accumulate(std::string_view letters, const View<D>& result, const View<D>& a, const View<D>& b,
                         Compute<T> alpha, Compute<T> beta) {
    if (result.count() == 0) return;
    if (a.count() == 0) return scale(result, beta);
    const Update<D> out(result, {a, b});
    contract(letters, out, a, b, Blend::onto(out, alpha, beta));
    out.commit();
  }

  void ger(Index m, Index n, T alpha, T* x, Index incx, T* y, Index incy, T* a, Index lda) const {
    accumulate("i,j->ij", matrix(a, m, n, lda), vector(x, m, incx), vector(y, n, incy), alpha, 1);
  }

  void gemm(char transa, char transb, Index m, Index n, Index k, Compute<T> alpha, T* a, Index lda, T* b, Index ldb,
            Compute<T> beta, T* c, Index ldc) const {
    accumulate("ik,kj->ij", matrix(c, m, n, ldc), matrix(a, m, k, lda, transposes(transa)),
               matrix(b, k, n, ldb, transposes(transb)), alpha, beta);
  }
};

}  // namespace rk::tensor
