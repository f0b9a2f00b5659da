#include "TH/cpu/solver.hpp"

#include <omp.h>

#include <climits>
#include <cmath>

#include "TH/cpu/lapack.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

int narrowed(Index size) {
  require(size <= INT_MAX, "a size of {} is too large for LAPACK", size);
  return int(size);
}
int rows(const Operand& a) { return narrowed(a.size[a.rank - 2]); }
int columns(const Operand& a) { return narrowed(a.size[a.rank - 1]); }
int length(const Operand& vector) { return narrowed(vector.count()); }

// OpenBLAS starts threads for a matrix of any size, and below about 400 x 400 they slow it down.
// While this lives, it gets them only for a larger one.
class ThreadsIfLarge {
 public:
  explicit ThreadsIfLarge(const Operand& matrix) : threads_(omp_get_max_threads()) {
    if (Index{rows(matrix)} * columns(matrix) < 400 * 400) omp_set_num_threads(1);
  }
  ThreadsIfLarge(const ThreadsIfLarge&) = delete;
  ~ThreadsIfLarge() { omp_set_num_threads(threads_); }

 private:
  int threads_;
};

// Divide and conquer is several times faster. LAPACK only divides above order 25, and beyond the
// upper bound the size of its workspace overflows.
bool dividesAndConquers(int order) { return order > 25 && order < 16384; }

// Calls a routine with these arguments and then `info`, which it returns. `largest` is its largest matrix.
template <class... Args>
int statusOf(const lapack::Routine& routine, const Operand& largest, Args... arguments) {
  const ThreadsIfLarge threads(largest);
  int status = 0;
  routine(largest.type, arguments..., &status);
  require(status >= 0, "LAPACK refused its argument {}", -status);
  return status;
}

Operand largerOf(const Operand& a, const Operand& b) { return a.count() < b.count() ? b : a; }

// Calls routine(arguments..., work, size, after..., info) twice: for the size of the workspace, then with one.
template <class... After>
auto withWorkspace(const lapack::Routine& routine, const Operand& largest, After... after) {
  return [=](auto... arguments) {
    const ElementType type = largest.type;
    union {
      float asFloat;
      double asDouble;
    } wanted{};
    statusOf(routine, largest, arguments..., &wanted, -1, after...);
    // A float may have rounded the size down.
    const int size = narrowed(Index(type == ElementType::Float ? wanted.asFloat * (1 + 0x1p-22) : wanted.asDouble));
    const Scratch<Cpu> work({}, larger(size, 1) * sizeOf(type));
    return statusOf(routine, largest, arguments..., work.get(), size, after...);
  };
}

// Calls body(elements) with a pointer of the matrix's own type.
template <class Body>
void visitElements(const Operand& a, const Body& body) {
  a.type == ElementType::Float ? body(reinterpret_cast<float*>(a.data)) : body(reinterpret_cast<double*>(a.data));
}

// The rows of a column that lie in the triangle 'U' or 'L', or else all of them.
std::pair<Index, Index> rowsWithin(char triangle, Index column, Index height) {
  return {triangle == 'L' ? smaller(column, height) : 0, triangle == 'U' ? smaller(column + 1, height) : height};
}

// The iterative routines would print complaints, or never converge.
void requireFinite(const Operand& a, char triangle = 'A') {
  visitElements(a, [&](const auto* values) {
    for (Index c = 0; c < a.size[1]; ++c, values += a.size[0]) {
      const auto [first, end] = rowsWithin(triangle, c, a.size[0]);
      requireArg(std::all_of(values + first, values + end, [](auto x) { return std::isfinite(x); }), 1,
                 "A should hold neither NaN nor infinity");
    }
  });
}

// Large matrices go one at a time when there are too few to share out, and LAPACK's threads take over.
void forEachMatrix(const Operand& batch, Index cost, FunctionRef<void(Index)> body) {
  const Index count = batch.rank == 3 ? batch.size[0] : 1;
  parallelFor(count, count < availableThreads() ? 0 : cost + 1024, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) body(i);
  });
}

std::byte* matrixAt(const Operand& batch, Index i) {
  return batch.data + i * rows(batch) * columns(batch) * sizeOf(batch.type);
}

}  // namespace

void Solver::factorLu(Matrix a, Vector pivots, Vector statuses) {
  const int n = rows(a);
  forEachMatrix(a, Index{n} * n * n, [&](Index i) {
    reinterpret_cast<int*>(statuses.data)[i] =
        statusOf(lapack::getrf, a, n, n, matrixAt(a, i), n, pivots.data + i * n * sizeof(int));
  });
}

void Solver::solveLu(Matrix b, Matrix factors, Vector pivots) {
  const int n = rows(b);
  forEachMatrix(b, Index{n} * n * columns(b), [&](Index i) {
    statusOf(lapack::getrs, largerOf(factors, b), 'N', n, columns(b), matrixAt(factors, i), n,
             pivots.data + i * n * sizeof(int), matrixAt(b, i), n);
  });
}

void Solver::invertLu(Matrix factors, Vector pivots) {
  withWorkspace(lapack::getri, factors)(rows(factors), factors.data, rows(factors), pivots.data);
}

int Solver::solveTriangular(Matrix b, Matrix a, char triangle, char transpose, char diagonal) {
  return statusOf(lapack::trtrs, largerOf(a, b), triangle, transpose, diagonal, rows(a), columns(b), a.data, rows(a),
                  b.data, rows(b));
}

int Solver::solveLeastSquares(Matrix b, Matrix a) {
  return withWorkspace(lapack::gels, largerOf(a, b))('N', rows(a), columns(a), columns(b), a.data, rows(a), b.data,
                                                     rows(b));
}

int Solver::factorCholesky(Matrix a, char triangle) {
  return statusOf(lapack::potrf, a, triangle, rows(a), a.data, rows(a));
}

int Solver::factorCholeskyPivoted(Matrix a, Vector pivots, char triangle, double tolerance) {
  const Scratch<Cpu> work({}, 2 * sizeOf(a.type) * rows(a));
  const auto single = float(tolerance);
  const void* limit = a.type == ElementType::Float ? static_cast<const void*>(&single) : &tolerance;
  int rank = 0;
  return statusOf(lapack::pstrf, a, triangle, rows(a), a.data, rows(a), pivots.data, &rank, limit, work.get());
}

void Solver::solveCholesky(Matrix b, Matrix factor, char triangle) {
  statusOf(lapack::potrs, largerOf(factor, b), triangle, rows(b), columns(b), factor.data, rows(b), b.data, rows(b));
}

int Solver::invertCholesky(Matrix factor, char triangle) {
  const int n = rows(factor);
  const int status = statusOf(lapack::potri, factor, triangle, n, factor.data, n);
  visitElements(factor, [&](auto* values) {
    for (Index c = 0; c < n; ++c) {
      const auto [first, end] = rowsWithin(triangle, c, n);
      for (Index r = first; r < end; ++r) values[r * n + c] = values[c * n + r];
    }
  });
  return status;
}

void Solver::keepTriangle(Matrix a, char triangle) {
  visitElements(a, [&](auto* values) {
    for (Index c = 0; c < a.size[1]; ++c, values += a.size[0]) {
      const auto [first, end] = rowsWithin(triangle, c, a.size[0]);
      std::fill(values, values + first, 0);
      std::fill(values + end, values + a.size[0], 0);
    }
  });
}

void Solver::factorQr(Matrix a, Vector scales) {
  withWorkspace(lapack::geqrf, a)(rows(a), columns(a), a.data, rows(a), scales.data);
}

void Solver::expandReflectors(Matrix reflectors, Vector scales) {
  const int m = rows(reflectors);
  withWorkspace(lapack::orgqr, reflectors)(m, length(scales), length(scales), reflectors.data, m, scales.data);
}

void Solver::applyReflectors(Matrix c, Matrix reflectors, Vector scales, char side, char transpose) {
  withWorkspace(lapack::ormqr, largerOf(reflectors, c))(side, transpose, rows(c), columns(c), length(scales),
                                                        reflectors.data, rows(reflectors), scales.data, c.data,
                                                        rows(c));
}

int Solver::symmetricEigen(Matrix a, Vector values, char job, char triangle) {
  requireFinite(a, triangle);
  const int n = rows(a);
  const auto run = [&](const auto& routine) { return routine(job, triangle, n, a.data, n, values.data); };
  if (job == 'N' || !dividesAndConquers(n)) return run(withWorkspace(lapack::syev, a));
  const int integers = 5 * n + 3;
  const Scratch<Cpu> integerWork({}, integers * Index{sizeof(int)});
  return run(withWorkspace(lapack::syevd, a, integerWork.get(), integers));
}

int Solver::generalEigen(Matrix a, Matrix realAndImaginary, Matrix vectors, char job) {
  requireFinite(a);
  const int n = rows(a);
  std::byte* realParts = realAndImaginary.data;
  return withWorkspace(lapack::geev, a)('N', job, n, a.data, n, realParts, realParts + n * sizeOf(a.type), vectors.data,
                                        1, vectors.data, rows(vectors));
}

int Solver::singularValues(Matrix a, Matrix u, Vector values, Matrix vTransposed, char job) {
  requireFinite(a);
  const auto run = [&](const auto& routine, auto... jobs) {
    return routine(jobs..., rows(a), columns(a), a.data, rows(a), values.data, u.data, rows(u), vTransposed.data,
                   rows(vTransposed));
  };
  if (job == 'N' || !dividesAndConquers(length(values))) return run(withWorkspace(lapack::gesvd, a), job, job);
  const Scratch<Cpu> integerWork({}, 8 * Index{sizeof(int)} * length(values));
  return run(withWorkspace(lapack::gesdd, a, integerWork.get()), job);
}

}  // namespace rk::cpu
