#include "THC/cuda/status.hpp"

#include <new>

#include "generic/core/error.hpp"

namespace {

// The phrases are those that programs match.
constexpr char runtimeFailure[] = "cuda runtime error";
constexpr char blasFailure[] = "cublas runtime error";
constexpr char sparseFailure[] = "cusparse runtime error";

thread_local cudaError_t lastFailure = cudaErrorUnknown;

// CUDA would report the error again after the next launch.
const char* acknowledge(cudaError_t status) {
  cudaGetLastError();
  lastFailure = status;
  return cudaGetErrorString(status);
}

}  // namespace

namespace rk::cuda {

void check(cudaError_t status) {
  if (status != cudaSuccess) fail("{} ({}) : {}", runtimeFailure, int(status), acknowledge(status));
}

void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) fail("{} : {}", blasFailure, cublasGetStatusString(status));
}

void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) fail("{} : {}", sparseFailure, cusparseGetErrorString(status));
}

void warnOfFailure(cudaError_t status) {
  if (status != cudaErrorCudartUnloading) THCudaCheckWarn(status);  // at exit, all is given back anyway
}

cudaError_t statusOf(FunctionRef<cudaError_t()> body) {
  try {
    return body();
  } catch (const Error&) {
    return lastFailure;
  } catch (const std::bad_alloc&) {
    return cudaErrorMemoryAllocation;
  }
}

}  // namespace rk::cuda

void __THCudaCheck(cudaError_t status, const char* file, const int line) {
  if (status != cudaSuccess) _THError(file, line, "%s (%d) : %s", runtimeFailure, status, acknowledge(status));
}

void __THCudaCheckWarn(cudaError_t status, const char* file, const int line) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s:%d: warning: %s (%d) : %s\n", file, line, runtimeFailure, status, acknowledge(status));
}

void __THCublasCheck(cublasStatus_t status, const char* file, const int line) {
  if (status != CUBLAS_STATUS_SUCCESS) _THError(file, line, "%s : %s", blasFailure, cublasGetStatusString(status));
}

void __THCusparseCheck(cusparseStatus_t status, const char* file, const int line) {
  if (status != CUSPARSE_STATUS_SUCCESS) _THError(file, line, "%s : %s", sparseFailure, cusparseGetErrorString(status));
}
