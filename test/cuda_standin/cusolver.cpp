// cuSOLVER over LAPACK. It refuses the arguments that the real one does, and works in the caller's workspace.
#include <cusolverDn.h>

#include "TH/cpu/lapack.hpp"
#include "libraries.hpp"

using namespace rk;
using namespace standin;
namespace lapack = cpu::lapack;

struct cusolverDnContext : cublasContext {};

namespace {

using Handle = cusolverDnHandle_t;

// Queues a routine of LAPACK. Scalars are passed by value.
template <class T, class... Args>
cusolverStatus_t submit(Handle handle, bool isValid, const lapack::Routine& routine, Args... arguments) {
  if (!isValid) return CUSOLVER_STATUS_INVALID_VALUE;
  const bool queued =
      handle->device == currentDevice() && enqueue(handle->stream, [=] { routine(typeOf<T>, arguments...); });
  return queued ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_EXECUTION_FAILED;
}

bool holds(int leading, int rows, int columns) { return rows >= 0 && columns >= 0 && leading >= larger(rows, 1); }

// Enough for each of LAPACK's routines on a matrix of this size.
int workFor(int m, int n) { return 32 * (m + n + 1); }

cusolverStatus_t answer(int* size, int m, int n) {
  *size = workFor(m, n);
  return m >= 0 && n >= 0 ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

bool isJob(signed char job) { return job == 'A' || job == 'S' || job == 'N'; }

}  // namespace

cusolverStatus_t cusolverDnCreate(Handle* handle) {
  *handle = new cusolverDnContext;
  return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetStream(Handle handle, cudaStream_t stream) {
  handle->stream = stream;
  return CUSOLVER_STATUS_SUCCESS;
}

#define RK_ROUTINES(P, T)                                                                                              \
  cusolverStatus_t cusolverDn##P##getrf_bufferSize(Handle, int m, int n, T*, int, int* size) {                         \
    return answer(size, m, n);                                                                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##getrf(Handle handle, int m, int n, T* a, int lda, T* work, int* pivots, int* info) { \
    return submit<T>(handle, holds(lda, m, n) && work, lapack::getrf, m, n, a, lda, pivots, info);                     \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##getrs(Handle handle, cublasOperation_t operation, int n, int sides, const T* a,      \
                                        int lda, const int* pivots, T* b, int ldb, int* info) {                        \
    return submit<T>(handle, holds(lda, n, n) && holds(ldb, n, sides), lapack::getrs, letterOf(operation), n, sides,   \
                     a, lda, pivots, b, ldb, info);                                                                    \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##potrf_bufferSize(Handle, cublasFillMode_t, int n, T*, int, int* size) {              \
    return answer(size, n, n);                                                                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##potrf(Handle handle, cublasFillMode_t triangle, int n, T* a, int lda, T*, int size,  \
                                        int* info) {                                                                   \
    return submit<T>(handle, holds(lda, n, n) && size >= workFor(n, n), lapack::potrf, letterOf(triangle), n, a, lda,  \
                     info);                                                                                            \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##potrs(Handle handle, cublasFillMode_t triangle, int n, int sides, const T* a,        \
                                        int lda, T* b, int ldb, int* info) {                                           \
    return submit<T>(handle, holds(lda, n, n) && holds(ldb, n, sides), lapack::potrs, letterOf(triangle), n, sides, a, \
                     lda, b, ldb, info);                                                                               \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##potri_bufferSize(Handle, cublasFillMode_t, int n, T*, int, int* size) {              \
    return answer(size, n, n);                                                                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##potri(Handle handle, cublasFillMode_t triangle, int n, T* a, int lda, T*, int size,  \
                                        int* info) {                                                                   \
    return submit<T>(handle, holds(lda, n, n) && size >= workFor(n, n), lapack::potri, letterOf(triangle), n, a, lda,  \
                     info);                                                                                            \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##geqrf_bufferSize(Handle, int m, int n, T*, int, int* size) {                         \
    return answer(size, m, n);                                                                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##geqrf(Handle handle, int m, int n, T* a, int lda, T* scales, T* work, int size,      \
                                        int* info) {                                                                   \
    return submit<T>(handle, holds(lda, m, n), lapack::geqrf, m, n, a, lda, scales, work, size, info);                 \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##orgqr_bufferSize(Handle, int m, int n, int, const T*, int, const T*, int* size) {    \
    return answer(size, m, n);                                                                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##orgqr(Handle handle, int m, int n, int k, T* a, int lda, const T* scales, T* work,   \
                                        int size, int* info) {                                                         \
    return submit<T>(handle, holds(lda, m, n) && m >= n && n >= k, lapack::orgqr, m, n, k, a, lda, scales, work, size, \
                     info);                                                                                            \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##ormqr_bufferSize(Handle, cublasSideMode_t, cublasOperation_t, int m, int n, int,     \
                                                   const T*, int, const T*, const T*, int, int* size) {                \
    return answer(size, m, n);                                                                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##ormqr(Handle handle, cublasSideMode_t side, cublasOperation_t operation, int m,      \
                                        int n, int k, const T* a, int lda, const T* scales, T* c, int ldc, T* work,    \
                                        int size, int* info) {                                                         \
    const bool left = side == CUBLAS_SIDE_LEFT;                                                                        \
    return submit<T>(handle, holds(lda, left ? m : n, k) && holds(ldc, m, n), lapack::ormqr, left ? 'L' : 'R',         \
                     letterOf(operation), m, n, k, a, lda, scales, c, ldc, work, size, info);                          \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##syevd_bufferSize(Handle, cusolverEigMode_t, cublasFillMode_t, int n, const T*, int,  \
                                                   const T*, int* size) {                                              \
    return answer(size, n, n);                                                                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##syevd(Handle handle, cusolverEigMode_t job, cublasFillMode_t triangle, int n, T* a,  \
                                        int lda, T* values, T* work, int size, int* info) {                            \
    return submit<T>(handle, holds(lda, n, n), lapack::syev, job == CUSOLVER_EIG_MODE_VECTOR ? 'V' : 'N',              \
                     letterOf(triangle), n, a, lda, values, work, size, info);                                         \
  }                                                                                                                    \
  cusolverStatus_t cusolverDn##P##gesvd_bufferSize(Handle, int m, int n, int* size) { return answer(size, m, n); }     \
  cusolverStatus_t cusolverDn##P##gesvd(Handle handle, signed char forU, signed char forV, int m, int n, T* a,         \
                                        int lda, T* values, T* u, int ldu, T* vt, int ldvt, T* work, int size, T*,     \
                                        int* info) {                                                                   \
    const bool isValid =                                                                                               \
        m >= n && isJob(forU) && isJob(forV) && holds(lda, m, n) && holds(ldu, m, m) && holds(ldvt, n, n);             \
    return submit<T>(handle, isValid, lapack::gesvd, forU, forV, m, n, a, lda, values, u, ldu, vt, ldvt, work, size,   \
                     info);                                                                                            \
  }
RK_ROUTINES(S, float)
RK_ROUTINES(D, double)
