// Linear systems and matrix decompositions. An optional input that is absent is the result that replaces it.
#pragma once

#include "generic/engines/reduce.hpp"
#include "generic/engines/solver.hpp"
#include "generic/tensor/letters.hpp"

namespace rk::tensor {
namespace linear {

template <class D>
using Optional = std::optional<AnyTensor<D>>;

template <class D>
ColumnMajor<D> matrix(AnyTensor<D> a, int argument = 1, const char* name = "A") {
  requireArg(a.rank() == 2, argument, "{} should be 2 dimensional, but is {}", name, a.shape());
  return ColumnMajor<D>(a.view());
}

template <class D>
ColumnMajor<D> square(AnyTensor<D> a, int argument = 1) {
  requireArg(a.rank() != 2 || a.size(0) == a.size(1), argument, "A should be square, but is {}", a.shape());
  return matrix(a, argument);
}

// B as a matrix, to be solved against `a`.
template <class D>
View<D> rightHandSides(AnyTensor<D> b, const View<D>& a) {
  requireArg(b.rank() == 1 || b.rank() == 2, 1, "B should have 1 or 2 dimensions, but has {}", b.rank());
  requireArg(a.size(0) == b.size(0), 2, "A,B size incompatible - A has {} rows, B has {}", a.size(0), b.size(0));
  return b.rank() == 1 ? b.view().unsqueeze(1) : b.view();
}

inline char triangleOf(const char* uplo, int argument) { return letterOf(uplo, "UL", argument, "uplo"); }

template <class D>
struct LuFactors {
  Temp<D> pivots;
  Temp<D> statuses;

  // Overwrites one square matrix, or a batch of them.
  explicit LuFactors(const ColumnMajor<D>& a, bool pivot = true)
      : pivots(a.device, ElementType::Int, a.shape.without(a.rank() - 1)),
        statuses(a.device, ElementType::Int, {a.rank() == 3 ? a.size(0) : 1}) {
    if constexpr (requires { solverOf(a.device).factorLuInOrder(a, pivots, statuses); }) {
      if (!pivot) {
        solverOf(a.device).factorLuInOrder(a, pivots, statuses);
        return;
      }
    }
    require(pivot, "btrifact without pivoting is not implemented");
    solverOf(a.device).factorLu(a, pivots, statuses);
  }

  int statusAt(Index i) const {
    int status = 0;
    copyToHost(statuses.device, &status, statuses.data + i * sizeof status, sizeof status);
    return status;
  }
};

// The scales of the reflectors in `a`.
template <class D>
Temp<D> scalesOf(AnyTensor<D> tau, const View<D>& a) {
  requireArg(tau.rank() == 1 && tau.size(0) <= smaller(a.size(0), a.size(1)), 2,
             "size mismatch: tau {} should be a vector no longer than a side of A {}", tau.shape(), a.shape);
  return contiguous(tau.view());
}

template <class D>
Temp<D> factorQr(const ColumnMajor<D>& a) {
  Temp<D> scales(a.device, a.type, {smaller(a.size(0), a.size(1))});
  solverOf(a.device).factorQr(a, scales);
  return scales;
}

}  // namespace linear

template <class D>
void gesv(AnyTensor<D> solution, AnyTensor<D> factors, linear::Optional<D> givenB, linear::Optional<D> givenA) {
  const auto [b, a] = std::pair(givenB.value_or(solution), givenA.value_or(factors));
  const auto lu = linear::square(a, 2);
  const ColumnMajor<D> x(linear::rightHandSides(b, lu));
  const linear::LuFactors<D> factored(lu);
  const int status = factored.statusAt(0);
  require(status == 0, "Lapack Error in gesv : U({0},{0}) is zero, singular U.", status);
  solverOf(a.device).solveLu(x, lu, factored.pivots);
  lu.deliver(factors, a.raw);
  x.deliver(solution, b.raw);
}

template <class D>
void trtrs(AnyTensor<D> solution, AnyTensor<D> copyOfA, linear::Optional<D> givenB, linear::Optional<D> givenA,
           const char* uplo, const char* trans, const char* diag) {
  const auto [b, a] = std::pair(givenB.value_or(solution), givenA.value_or(copyOfA));
  const auto triangular = linear::square(a, 2);
  const ColumnMajor<D> x(linear::rightHandSides(b, triangular));
  const int status = solverOf(a.device).solveTriangular(
      x, triangular, linear::triangleOf(uplo, 3), letterOf(trans, "NTC", 4, "trans"), letterOf(diag, "NU", 5, "diag"));
  require(status == 0, "Lapack Error in trtrs : A({0},{0}) is zero, singular A", status);
  triangular.deliver(copyOfA, a.raw);
  x.deliver(solution, b.raw);
}

template <class D>
void gels(AnyTensor<D> solution, AnyTensor<D> factors, linear::Optional<D> givenB, linear::Optional<D> givenA) {
  const auto [b, a] = std::pair(givenB.value_or(solution), givenA.value_or(factors));
  const auto qr = linear::matrix(a, 2);
  const View<D> sides = linear::rightHandSides(b, qr);
  const ColumnMajor<D> x(a.device, a.type, {larger(qr.size(0), qr.size(1)), sides.size(1)});
  copy(x.narrow(0, 0, sides.size(0)), sides);
  const int status = solverOf(a.device).solveLeastSquares(x, qr);
  require(status == 0, "Lapack Error in gels : The {}-th diagonal element of the triangular factor of A is zero",
          status);
  qr.deliver(factors, a.raw);
  x.deliver(solution, b.raw, qr.size(1));
}

template <class D>
void inverse(AnyTensor<D> result, linear::Optional<D> givenA) {
  const AnyTensor<D> a = givenA.value_or(result);
  const auto lu = linear::square(a);
  const linear::LuFactors<D> factored(lu);
  const int status = factored.statusAt(0);
  require(status == 0, "Lapack Error getrf : U({0},{0}) is 0, U is singular", status);
  solverOf(a.device).invertLu(lu, factored.pivots);
  lu.deliver(result, a.raw);
}

template <class D>
void btrifact(AnyTensor<D> result, AnyTensor<D> pivots, linear::Optional<D> statuses, bool pivot, AnyTensor<D> a) {
  requireArg(a.rank() == 3, 1, "expected 3D tensor, got {}D", a.rank());
  require(a.size(1) == a.size(2), "btrifact is only implemented for square matrices");
  const ColumnMajor<D> lu(a.view());
  const linear::LuFactors<D> factored(lu, pivot);
  if (statuses) {
    copyInto(*statuses, factored.statuses);
  } else if (countEqual<int>(factored.statuses, 0) < lu.size(0)) {
    Index i = 0;
    while (factored.statusAt(i) == 0) ++i;
    fail("failed to factorize batch element {} (info == {})", i, factored.statusAt(i));
  }
  copyInto(pivots, factored.pivots);
  copyInto(result, lu);
}

template <class D>
void btrisolve(AnyTensor<D> result, AnyTensor<D> b, AnyTensor<D> factors, AnyTensor<D> pivots) {
  requireArg(factors.rank() == 3, 1, "expected 3D tensor, got {}D", factors.rank());
  requireArg(b.rank() == 2 || b.rank() == 3, 4, "expected 2D or 3D tensor");
  requireArg(factors.size(0) == b.size(0), 3, "number of batches must be equal");
  requireArg(factors.size(1) == factors.size(2), 3, "A matrices must be square");
  requireArg(factors.size(1) == b.size(1), 3, "dimensions of A and b must be equal");
  requireArg(pivots.hasShape({b.size(0), b.size(1)}), 4, "size mismatch: pivots {} for factors {}", pivots.shape(),
             factors.shape());
  const auto bounds = reduceAll(ops::Bounds<long>{}, pivots);
  requireArg(bounds[0] >= 1 && bounds[1] <= b.size(1), 4, "pivot out of range");
  const ColumnMajor<D> x(b.rank() == 2 ? b.view().unsqueeze(2) : b.view());
  solverOf(b.device).solveLu(x, ColumnMajor<D>(factors.view()), contiguous(pivots.view()));
  copyInto(result, x.reshape(b.shape()));
}

template <class D>
void potrf(AnyTensor<D> result, linear::Optional<D> givenA, const char* uplo) {
  const AnyTensor<D> a = givenA.value_or(result);
  const char triangle = linear::triangleOf(uplo, 2);
  const auto factor = linear::square(a);
  const int status = solverOf(a.device).factorCholesky(factor, triangle);
  require(status == 0, "Lapack Error in potrf : the leading minor of order {} is not positive definite", status);
  solverOf(a.device).keepTriangle(factor, triangle);
  factor.deliver(result, a.raw);
}

template <class D>
void pstrf(AnyTensor<D> result, AnyTensor<D> pivots, AnyTensor<D> a, const char* uplo, double tolerance) {
  const char triangle = linear::triangleOf(uplo, 2);
  const auto factor = linear::square(a);
  const Temp<D> order(a.device, ElementType::Int, {a.size(0)});
  const int status = solverOf(a.device).factorCholeskyPivoted(factor, order, triangle, tolerance);
  require(status == 0, "Lapack Error pstrf : matrix is rank deficient or not positive semidefinite");
  solverOf(a.device).keepTriangle(factor, triangle);
  factor.deliver(result, a.raw);
  copyInto(pivots, order);
}

template <class D>
void potrs(AnyTensor<D> solution, linear::Optional<D> givenB, AnyTensor<D> a, const char* uplo) {
  const AnyTensor<D> b = givenB.value_or(solution);
  const auto factor = linear::square(a, 2);
  const ColumnMajor<D> x(linear::rightHandSides(b, factor));
  solverOf(a.device).solveCholesky(x, factor, linear::triangleOf(uplo, 3));
  x.deliver(solution, b.raw);
}

template <class D>
void potri(AnyTensor<D> result, linear::Optional<D> givenA, const char* uplo) {
  const AnyTensor<D> a = givenA.value_or(result);
  const auto inverted = linear::square(a);
  const int status = solverOf(a.device).invertCholesky(inverted, linear::triangleOf(uplo, 2));
  require(status == 0, "Lapack Error potri : A({0},{0}) is 0, A cannot be factorized", status);
  inverted.deliver(result, a.raw);
}

template <class D>
void geqrf(AnyTensor<D> result, AnyTensor<D> tau, linear::Optional<D> givenA) {
  const AnyTensor<D> a = givenA.value_or(result);
  const auto reflectors = linear::matrix(a);
  const Temp<D> scales = linear::factorQr(reflectors);
  reflectors.deliver(result, a.raw);
  copyInto(tau, scales);
}

// Only as many columns as tau has elements are replaced by those of Q.
template <class D>
void orgqr(AnyTensor<D> result, linear::Optional<D> givenA, AnyTensor<D> tau) {
  const AnyTensor<D> a = givenA.value_or(result);
  const auto q = linear::matrix(a);
  solverOf(a.device).expandReflectors(q, linear::scalesOf(tau, q));
  q.deliver(result, a.raw);
}

template <class D>
void ormqr(AnyTensor<D> result, linear::Optional<D> givenA, AnyTensor<D> tau, AnyTensor<D> c, const char* side,
           const char* trans) {
  const char from = letterOf(side, "LR", 4, "side");
  const auto reflectors = linear::matrix(givenA.value_or(result));
  const auto product = linear::matrix(c, 3, "C");
  requireArg(reflectors.size(0) == c.size(from == 'L' ? 0 : 1), 3, "size mismatch between A {} and C {}",
             reflectors.shape, c.shape());
  solverOf(c.device).applyReflectors(product, reflectors, linear::scalesOf(tau, reflectors), from,
                                     letterOf(trans, "NT", 5, "trans"));
  product.deliver(result, c.raw);
}

template <class D>
void qr(AnyTensor<D> resultQ, AnyTensor<D> resultR, AnyTensor<D> a) {
  const auto reflectors = linear::matrix(a);
  const Temp<D> scales = linear::factorQr(reflectors);
  const ColumnMajor<D> q(reflectors.narrow(1, 0, scales.count()));
  solverOf(a.device).expandReflectors(q, scales);
  solverOf(a.device).keepTriangle(reflectors, 'U');
  copyInto(resultR, reflectors.narrow(0, 0, scales.count()));
  q.deliver(resultQ, a.raw);
}

template <class D>
void symeig(AnyTensor<D> resultValues, AnyTensor<D> resultVectors, linear::Optional<D> givenA, const char* jobz,
            const char* uplo) {
  const AnyTensor<D> a = givenA.value_or(resultVectors);
  const auto vectors = linear::square(a);
  const Temp<D> values(a.device, a.type, {a.size(0)});
  const int status =
      solverOf(a.device).symmetricEigen(vectors, values, letterOf(jobz, "NV", 2, "jobz"), linear::triangleOf(uplo, 3));
  require(status == 0, "Lapack Error syev : {} off-diagonal elements didn't converge to zero", status);
  vectors.deliver(resultVectors, a.raw);
  copyInto(resultValues, values);
}

template <class D>
void eig(AnyTensor<D> resultValues, linear::Optional<D> resultVectors, AnyTensor<D> a, const char* jobvr) {
  const char job = letterOf(jobvr, "NV", 2, "jobvr");
  requireArg(job == 'N' || resultVectors, 2, "must not be null");
  const auto work = linear::square(a);
  const ColumnMajor<D> values(a.device, a.type, {a.size(0), 2});
  const ColumnMajor<D> vectors(a.device, a.type, job == 'V' ? work.shape : Dims{1, 1});
  const int status = solverOf(a.device).generalEigen(work, values, vectors, job);
  require(status == 0, "Lapack Error in geev : {} off-diagonal elements didn't converge to zero", status);
  if (job == 'V') vectors.deliver(*resultVectors, a.raw);
  copyInto(resultValues, values);
}

// `remains` receives what the algorithm leaves of its copy of A.
template <class D>
void svd(AnyTensor<D> resultU, AnyTensor<D> resultS, AnyTensor<D> resultV, linear::Optional<D> remains,
         linear::Optional<D> givenA, const char* jobu) {
  requireArg(givenA || remains, 4, "must not be null");
  const AnyTensor<D> a = givenA ? *givenA : *remains;
  const char job = letterOf(jobu, "SAN", 2, "jobu");
  const auto work = linear::matrix(a);
  const Temp<D> values(a.device, a.type, {smaller(a.size(0), a.size(1))});
  const auto vectorsAlong = [&](int d) { return job == 'A' ? work.size(d) : job == 'S' ? values.count() : 1; };
  const ColumnMajor<D> u(a.device, a.type, {a.size(0), vectorsAlong(0)});
  const ColumnMajor<D> vTransposed(a.device, a.type, {vectorsAlong(1), a.size(1)});
  const int status = solverOf(a.device).singularValues(work, u, values, vTransposed, job);
  require(status == 0, "Lapack Error gesvd : {} superdiagonals failed to converge.", status);
  if (remains) work.deliver(*remains, a.raw);
  copyInto(resultS, values);
  if (job == 'N') return;
  u.deliver(resultU, a.raw);
  copyInto(resultV, vTransposed.transpose());
}

}  // namespace rk::tensor
