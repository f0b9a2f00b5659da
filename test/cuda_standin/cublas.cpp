// cuBLAS over OpenBLAS and LAPACK. It refuses the arguments that the real one does.
#include <cblas.h>

#include <algorithm>
#include <vector>

#include "TH/cpu/lapack.hpp"
#include "libraries.hpp"

using namespace rk;
using namespace standin;
namespace lapack = cpu::lapack;

namespace {

cublasStatus_t submit(cublasHandle_t handle, bool isValid, std::function<void()> work) {
  if (!isValid) return CUBLAS_STATUS_INVALID_VALUE;
  const bool queued = handle->device == currentDevice() && enqueue(handle->stream, std::move(work));
  return queued ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

CBLAS_TRANSPOSE optionOf(cublasOperation_t operation) { return operation == CUBLAS_OP_N ? CblasNoTrans : CblasTrans; }

// A batch of matrices: evenly spaced, or through an array of pointers on the device.
struct Matrices {
  const void* data;
  cudaDataType type;
  Index leading, step;
  bool isListed;
  cublasOperation_t operation = CUBLAS_OP_N;
  Index rows = 0, columns = 0;

  Index width() const { return type == CUDA_R_16F ? 2 : type == CUDA_R_32F ? 4 : 8; }
  bool isValid() const {
    return rows >= 0 && columns >= 0 && leading >= larger(rows, 1) && reinterpret_cast<uintptr_t>(data) % width() == 0;
  }
  // Takes the size of the matrix after its operation.
  Matrices& sized(Index height, Index length) {
    std::tie(rows, columns) = operation == CUBLAS_OP_N ? std::pair(height, length) : std::pair(length, height);
    return *this;
  }
  template <class T>
  T* at(Index i) const {
    return static_cast<T*>(const_cast<void*>(isListed ? static_cast<const void* const*>(data)[i]
                                                      : static_cast<const std::byte*>(data) + i * step * width()));
  }
};

// One matrix as floats: itself, or a copy of its halves.
class Floats {
 public:
  Floats(const Matrices& x, Index i) : data(x.at<float>(i)), leading(int(x.leading)), x_(x), halves_(x.at<Half>(i)) {
    if (x.type != CUDA_R_16F) return;
    copy_.resize(x.rows * x.columns);
    data = copy_.data(), leading = int(larger(x.rows, 1));
    visit([](Half& stored, float& wide) { wide = halfToFloat(stored); });
  }
  void writeBack() {
    if (!copy_.empty()) visit([](Half& stored, float& wide) { stored = floatToHalf(wide); });
  }

  float* data;
  int leading;

 private:
  void visit(const auto& both) {
    for (Index c = 0; c < x_.columns; ++c) {
      for (Index r = 0; r < x_.rows; ++r) both(halves_[c * x_.leading + r], data[c * x_.rows + r]);
    }
  }

  const Matrices& x_;
  Half* halves_;
  std::vector<float> copy_;
};

cublasStatus_t gemm(cublasHandle_t handle, Index m, Index n, Index k, const void* alpha, Matrices a, Matrices b,
                    const void* beta, Matrices c, Index count, cublasComputeType_t computed) {
  const bool wide = computed == CUBLAS_COMPUTE_64F;
  const bool suitsFloat = computed == CUBLAS_COMPUTE_32F && a.width() <= c.width() && c.type != CUDA_R_64F;
  if (a.type != b.type || !(wide ? a.type == CUDA_R_64F && c.type == a.type : suitsFloat)) {
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  const auto valueOf = [&](const void* x) {
    return wide ? *static_cast<const double*>(x) : *static_cast<const float*>(x);
  };
  const bool isValid = a.sized(m, k).isValid() && b.sized(k, n).isValid() && c.sized(m, n).isValid() && count >= 0 &&
                       (count <= 1 || c.isListed || c.step != 0);
  return submit(handle, isValid, [=, scale = valueOf(alpha), kept = valueOf(beta)] {
    for (Index i = 0; i < count && m * n > 0; ++i) {
      if (wide) {
        cblas_dgemm(CblasColMajor, optionOf(a.operation), optionOf(b.operation), int(m), int(n), int(k), scale,
                    a.at<double>(i), int(a.leading), b.at<double>(i), int(b.leading), kept, c.at<double>(i),
                    int(c.leading));
        continue;
      }
      const Floats x(a, i), y(b, i);
      Floats z(c, i);
      cblas_sgemm(CblasColMajor, optionOf(a.operation), optionOf(b.operation), int(m), int(n), int(k), float(scale),
                  x.data, x.leading, y.data, y.leading, float(kept), z.data, z.leading);
      z.writeBack();
    }
  });
}

template <class T>
int factorInOrder(int n, T* a, Index lda) {
  int status = 0;
  for (int k = 0; k < n; ++k) {
    const T pivot = a[k * lda + k];
    if (pivot == 0 && status == 0) status = k + 1;
    for (int r = k + 1; r < n && pivot != 0; ++r) {
      a[k * lda + r] /= pivot;
      for (int c = k + 1; c < n; ++c) a[c * lda + r] -= a[k * lda + r] * a[c * lda + k];
    }
  }
  return status;
}

// Null pivots stand for rows that stay in order.
std::vector<int> pivotsAt(const int* pivots, int n, Index i) {
  std::vector<int> own(n);
  for (int k = 0; k < n; ++k) own[k] = pivots ? pivots[i * n + k] : k + 1;
  return own;
}

template <class T>
cublasStatus_t getrf(cublasHandle_t handle, int n, T* const* a, int lda, int* pivots, int* statuses, int count) {
  return submit(handle, n >= 0 && count >= 0 && lda >= n, [=] {
    for (Index i = 0; i < count; ++i) {
      if (pivots) {
        lapack::getrf(typeOf<T>, n, n, a[i], lda, pivots + i * n, statuses + i);
      } else {
        statuses[i] = factorInOrder(n, a[i], lda);
      }
    }
  });
}

// `status` is on the host.
template <class T>
cublasStatus_t getrs(cublasHandle_t handle, cublasOperation_t operation, int n, int sides, const T* const* a, int lda,
                     const int* pivots, T* const* b, int ldb, int* status, int count) {
  const bool isValid = n >= 0 && sides >= 0 && lda >= larger(n, 1) && ldb >= larger(n, 1);
  *status = isValid ? 0 : -1;
  return submit(handle, isValid, [=] {
    for (int i = 0, ignored = 0; i < count; ++i) {
      lapack::getrs(typeOf<T>, letterOf(operation), n, sides, a[i], lda, pivotsAt(pivots, n, i).data(), b[i], ldb,
                    &ignored);
    }
  });
}

template <class T>
cublasStatus_t getri(cublasHandle_t handle, int n, const T* const* a, int lda, const int* pivots, T* const* c, int ldc,
                     int* statuses, int count) {
  return submit(handle, n >= 0 && count >= 0 && lda >= n && ldc >= n, [=] {
    std::vector<T> work(n);
    for (Index i = 0; i < count; ++i) {
      for (Index column = 0; column < n; ++column) std::copy_n(a[i] + column * lda, n, c[i] + column * ldc);
      lapack::getri(typeOf<T>, n, c[i], ldc, pivotsAt(pivots, n, i).data(), work.data(), n, statuses + i);
    }
  });
}

template <class T>
cublasStatus_t trsm(auto solve, cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t triangle,
                    cublasOperation_t operation, cublasDiagType_t diagonal, int m, int n, T alpha, const T* a, int lda,
                    T* b, int ldb) {
  const bool left = side == CUBLAS_SIDE_LEFT;
  return submit(handle, m >= 0 && n >= 0 && lda >= larger(left ? m : n, 1) && ldb >= larger(m, 1), [=] {
    solve(CblasColMajor, left ? CblasLeft : CblasRight, letterOf(triangle) == 'U' ? CblasUpper : CblasLower,
          optionOf(operation), diagonal == CUBLAS_DIAG_UNIT ? CblasUnit : CblasNonUnit, m, n, alpha, a, lda, b, ldb);
  });
}

}  // namespace

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  *mode = handle->mode;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  handle->mode = mode;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGemmStridedBatchedEx_64(cublasHandle_t handle, cublasOperation_t onA, cublasOperation_t onB,
                                             int64_t m, int64_t n, int64_t k, const void* alpha, const void* a,
                                             cudaDataType typeA, int64_t lda, long long stepA, const void* b,
                                             cudaDataType typeB, int64_t ldb, long long stepB, const void* beta,
                                             void* c, cudaDataType typeC, int64_t ldc, long long stepC, int64_t count,
                                             cublasComputeType_t computed, cublasGemmAlgo_t) {
  return gemm(handle, m, n, k, alpha, {a, typeA, lda, stepA, false, onA}, {b, typeB, ldb, stepB, false, onB}, beta,
              {c, typeC, ldc, stepC, false}, count, computed);
}

cublasStatus_t cublasGemmEx_64(cublasHandle_t handle, cublasOperation_t onA, cublasOperation_t onB, int64_t m,
                               int64_t n, int64_t k, const void* alpha, const void* a, cudaDataType typeA, int64_t lda,
                               const void* b, cudaDataType typeB, int64_t ldb, const void* beta, void* c,
                               cudaDataType typeC, int64_t ldc, cublasComputeType_t computed, cublasGemmAlgo_t how) {
  return cublasGemmStridedBatchedEx_64(handle, onA, onB, m, n, k, alpha, a, typeA, lda, 0, b, typeB, ldb, 0, beta, c,
                                       typeC, ldc, 0, 1, computed, how);
}

cublasStatus_t cublasGemmBatchedEx_64(cublasHandle_t handle, cublasOperation_t onA, cublasOperation_t onB, int64_t m,
                                      int64_t n, int64_t k, const void* alpha, const void* const a[],
                                      cudaDataType typeA, int64_t lda, const void* const b[], cudaDataType typeB,
                                      int64_t ldb, const void* beta, void* const c[], cudaDataType typeC, int64_t ldc,
                                      int64_t count, cublasComputeType_t computed, cublasGemmAlgo_t) {
  return gemm(handle, m, n, k, alpha, {a, typeA, lda, 0, true, onA}, {b, typeB, ldb, 0, true, onB}, beta,
              {c, typeC, ldc, 0, true}, count, computed);
}

#define RK_ROUTINES(P, T, triangularSolver)                                                                            \
  cublasStatus_t cublas##P##getrfBatched(cublasHandle_t handle, int n, T* const a[], int lda, int* pivots,             \
                                         int* statuses, int count) {                                                   \
    return getrf(handle, n, a, lda, pivots, statuses, count);                                                          \
  }                                                                                                                    \
  cublasStatus_t cublas##P##getrsBatched(cublasHandle_t handle, cublasOperation_t operation, int n, int sides,         \
                                         const T* const a[], int lda, const int* pivots, T* const b[], int ldb,        \
                                         int* status, int count) {                                                     \
    return getrs(handle, operation, n, sides, a, lda, pivots, b, ldb, status, count);                                  \
  }                                                                                                                    \
  cublasStatus_t cublas##P##getriBatched(cublasHandle_t handle, int n, const T* const a[], int lda, const int* pivots, \
                                         T* const c[], int ldc, int* statuses, int count) {                            \
    return getri(handle, n, a, lda, pivots, c, ldc, statuses, count);                                                  \
  }                                                                                                                    \
  cublasStatus_t cublas##P##trsm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t triangle,           \
                                    cublasOperation_t operation, cublasDiagType_t diagonal, int m, int n,              \
                                    const T* alpha, const T* a, int lda, T* b, int ldb) {                              \
    return trsm(triangularSolver, handle, side, triangle, operation, diagonal, m, n, *alpha, a, lda, b, ldb);          \
  }
RK_ROUTINES(S, float, cblas_strsm)
RK_ROUTINES(D, double, cblas_dtrsm)
