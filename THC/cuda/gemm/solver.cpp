#include "THC/cuda/solver.hpp"

#include <climits>

#include "TH/cpu/solver.hpp"
#include "THC/cuda/gemm/cusolver.hpp"
#include "THC/cuda/gemm/kernels.hpp"
#include "THC/cuda/transfer.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cuda {
namespace {

using Matrix = Solver::Matrix;

int sizeFromEnd(Matrix a, int back) {
  require(a.count() <= INT_MAX, "a size of {} is too large for cuSOLVER", a.shape);
  return a.rank() < back ? 1 : int(a.size(a.rank() - back));
}
int height(Matrix a) { return sizeFromEnd(a, 2); }
int width(Matrix a) { return sizeFromEnd(a, 1); }
int batchSize(Matrix a) { return sizeFromEnd(a, 3); }

Address at(Matrix array, Index element = 0) { return {array.data + element * sizeOf(array.type)}; }
cublasFillMode_t modeOf(char triangle) { return triangle == 'U' ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER; }

// cuBLAS gives each matrix of a batch to one block of threads, which is too little for a few large ones.
bool goesOneByOne(Matrix a) { return batchSize(a) == 1 || height(a) > 64 * batchSize(a) || height(a) > 1024; }

// The address of each matrix of a batch.
Temp<Device> listOf(Matrix a) {
  Temp<Device> list(a.device, ElementType::Long, {batchSize(a)});
  listPointers(a.device, at(list), batchSize(a), a.data, a.count() / batchSize(a) * sizeOf(a.type));
  return list;
}

void factorTogether(Matrix a, int* pivots, Matrix statuses) {
  RK_CUBLAS(getrfBatched)(a.type, blasOf(a.device), height(a), at(listOf(a)), height(a), pivots, at(statuses),
                          batchSize(a));
}

View<Device> diagonalOf(Matrix a) {
  return {a.device, a.type, a.data, {smaller(height(a), width(a))}, {height(a) + 1L}};
}

// Counts from one, and is zero if there is none.
int firstZeroOnDiagonal(Matrix a) {
  const View<Device> diagonal = diagonalOf(a);
  std::vector<double> values(diagonal.count());
  download({{}, ElementType::Double, values.data(), diagonal.shape}, diagonal);
  const auto zero = std::ranges::find(values, 0);
  return zero == values.end() ? 0 : int(zero - values.begin()) + 1;
}

// The iterative routines might never converge.
void requireFinite(Matrix a) {
  requireArg(reduceAll(ops::Dot<double>{}, a, 0.0)[0] == 0, 1, "A should hold neither NaN nor infinity");
}

// b = Q * b, or its transpose times b.
void applyReflectors(Matrix b, Matrix reflectors, Matrix scales, cublasOperation_t operation) {
  SolverCall call(b);
  const int m = height(b);
  const auto with = [&](const auto& use, auto... rest) {
    use(CUBLAS_SIDE_LEFT, operation, m, width(b), width(scales), at(reflectors), m, at(scales), at(b), m, rest...);
  };
  with([&](auto... arguments) { call.reserve(RK_CUSOLVER(ormqr_bufferSize), arguments...); });
  with([&](auto... arguments) { call.run(RK_CUSOLVER(ormqr), arguments...); }, call.work(), call.workSize());
}

// Solves the leading rows of b against the R that factorQr left, or its transpose.
void solveUpper(Matrix b, Matrix factors, cublasOperation_t operation) {
  static float single = 1;
  static double wide = 1;
  const Address one{b.type == ElementType::Float ? static_cast<void*>(&single) : &wide};
  RK_CUBLAS(trsm_v2)(b.type, blasOf(b.device), CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, operation,
                     CUBLAS_DIAG_NON_UNIT, width(factors), width(b), one, at(factors), height(factors), at(b),
                     height(b));
}

}  // namespace

void Solver::factorLu(Matrix a, Vector pivots, Vector statuses) {
  if (!goesOneByOne(a)) return factorTogether(a, at(pivots), statuses);
  const int n = height(a);
  SolverCall call(a);
  call.reserve(RK_CUSOLVER(getrf_bufferSize), n, n, at(a), n);
  for (Index i = 0; i < batchSize(a); ++i) {
    const int status = call.run(RK_CUSOLVER(getrf), n, n, at(a, i * n * n), n, call.work(), at(pivots, i * n));
    copy(statuses.narrow(0, i, 1), status);
  }
}

void Solver::factorLuInOrder(Matrix a, Vector pivots, Vector statuses) {
  factorTogether(a, nullptr, statuses);
  listInOrder(a.device, at(pivots), batchSize(a), height(a));
}

void Solver::solveLu(Matrix b, Matrix factors, Vector pivots) {
  const int n = height(b);
  if (!goesOneByOne(factors)) {
    int status = 0;
    return RK_CUBLAS(getrsBatched)(b.type, blasOf(b.device), CUBLAS_OP_N, n, width(b), at(listOf(factors)), n,
                                   at(pivots), at(listOf(b)), n, &status, batchSize(b));
  }
  const SolverCall call(b);
  for (Index i = 0; i < batchSize(b); ++i) {
    call.run(RK_CUSOLVER(getrs), CUBLAS_OP_N, n, width(b), at(factors, i * n * n), n, at(pivots, i * n),
             at(b, i * n * width(b)), n);
  }
}

void Solver::invertLu(Matrix factors, Vector pivots) {
  const ColumnMajor<Device> inverse(factors.device, factors.type, factors.shape);
  copy(inverse, 0);
  copy(diagonalOf(inverse), 1);
  solveLu(inverse, factors, pivots);
  copy(factors, inverse);
}

// A wide matrix is the transpose of a tall one, and gets the solution of least norm.
int Solver::solveLeastSquares(Matrix b, Matrix a) {
  const bool isWide = height(a) < width(a);
  const ColumnMajor<Device> tall(isWide ? a.transpose() : a);
  const Temp<Device> scales(a.device, a.type, {tall.size(1)});
  factorQr(tall, scales);
  if (const int status = firstZeroOnDiagonal(tall)) return status;
  if (isWide) {
    solveUpper(b, tall, CUBLAS_OP_T);
    copy(b.narrow(0, height(a), width(a) - height(a)), 0);
    applyReflectors(b, tall, scales, CUBLAS_OP_N);
  } else {
    applyReflectors(b, tall, scales, CUBLAS_OP_T);
    solveUpper(b, tall, CUBLAS_OP_N);
  }
  copy(isWide ? a.transpose() : a, tall);
  return 0;
}

int Solver::factorCholesky(Matrix a, char triangle) {
  const int n = height(a);
  SolverCall call(a);
  call.reserve(RK_CUSOLVER(potrf_bufferSize), modeOf(triangle), n, at(a), n);
  return call.run(RK_CUSOLVER(potrf), modeOf(triangle), n, at(a), n, call.work(), call.workSize());
}

void Solver::solveCholesky(Matrix b, Matrix factor, char triangle) {
  SolverCall(b).run(RK_CUSOLVER(potrs), modeOf(triangle), height(b), width(b), at(factor), height(b), at(b), height(b));
}

int Solver::invertCholesky(Matrix factor, char triangle) {
  if (const int status = firstZeroOnDiagonal(factor)) return status;
  const int n = height(factor);
  SolverCall call(factor);
  call.reserve(RK_CUSOLVER(potri_bufferSize), modeOf(triangle), n, at(factor), n);
  const int status = call.run(RK_CUSOLVER(potri), modeOf(triangle), n, at(factor), n, call.work(), call.workSize());
  completeTriangle(factor.device, factor, triangle, true);
  return status;
}

void Solver::keepTriangle(Matrix a, char triangle) { completeTriangle(a.device, a, triangle, false); }

void Solver::factorQr(Matrix a, Vector scales) {
  const int m = height(a);
  SolverCall call(a);
  call.reserve(RK_CUSOLVER(geqrf_bufferSize), m, width(a), at(a), m);
  call.run(RK_CUSOLVER(geqrf), m, width(a), at(a), m, at(scales), call.work(), call.workSize());
}

void Solver::expandReflectors(Matrix reflectors, Vector scales) {
  const int m = height(reflectors);
  const int k = width(scales);
  SolverCall call(reflectors);
  call.reserve(RK_CUSOLVER(orgqr_bufferSize), m, k, k, at(reflectors), m, at(scales));
  call.run(RK_CUSOLVER(orgqr), m, k, k, at(reflectors), m, at(scales), call.work(), call.workSize());
}

int Solver::symmetricEigen(Matrix a, Vector values, char job, char triangle) {
  completeTriangle(a.device, a, triangle, true);
  requireFinite(a);
  const int n = height(a);
  const cusolverEigMode_t mode = job == 'V' ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
  SolverCall call(a);
  call.reserve(RK_CUSOLVER(syevd_bufferSize), mode, modeOf(triangle), n, at(a), n, at(values));
  return call.run(RK_CUSOLVER(syevd), mode, modeOf(triangle), n, at(a), n, at(values), call.work(), call.workSize());
}

int Solver::generalEigen(Matrix a, Matrix realAndImaginary, Matrix vectors, char job) {
  const auto onHost = [](Matrix x) { return ColumnMajor<Cpu>({}, x.type, x.shape); };
  const ColumnMajor<Cpu> given = onHost(a), foundValues = onHost(realAndImaginary), foundVectors = onHost(vectors);
  download(given, a);
  const int status = cpu::Solver::generalEigen(given, foundValues, foundVectors, job);
  upload(realAndImaginary, foundValues);
  if (job == 'V') upload(vectors, foundVectors);
  return status;
}

// cuSOLVER takes no wide matrix. Transposing one exchanges the two sets of vectors.
int Solver::singularValues(Matrix a, Matrix u, Vector values, Matrix vTransposed, char job) {
  const int m = height(a);
  const int n = width(a);
  if (m < n) {
    const ColumnMajor<Device> left(a.device, a.type, {n, vTransposed.size(0)});
    const ColumnMajor<Device> right(a.device, a.type, {u.size(1), m});
    const int status = singularValues(ColumnMajor<Device>(a.transpose()), left, values, right, job);
    if (job != 'N') copy(u, right.transpose()), copy(vTransposed, left.transpose());
    return status;
  }
  requireFinite(a);
  const Temp<Device> unconverged(a.device, a.type, {n});
  SolverCall call(a);
  call.reserve(RK_CUSOLVER(gesvd_bufferSize), m, n);
  return call.run(RK_CUSOLVER(gesvd), job, job, m, n, at(a), m, at(values), at(u), m, at(vTransposed), n, call.work(),
                  call.workSize(), at(unconverged));
}

}  // namespace rk::cuda
