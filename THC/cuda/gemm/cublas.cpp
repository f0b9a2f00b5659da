#include "THC/cuda/gemm/cublas.hpp"

namespace rk::cuda {
namespace {

cudaDataType typeIn(const Matrices& x) {
  return x.type == ElementType::Half ? CUDA_R_16F : x.type == ElementType::Float ? CUDA_R_32F : CUDA_R_64F;
}
cublasOperation_t operationOn(const Matrices& x) { return x.transposed ? CUBLAS_OP_T : CUBLAS_OP_N; }

// Other libraries share the handle, and may have chosen a mode that rounds more.
class FullPrecision {
 public:
  explicit FullPrecision(cublasHandle_t handle) : handle_(handle) {
    check(cublasGetMathMode(handle, &before_));
    check(cublasSetMathMode(handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
  }
  FullPrecision(const FullPrecision&) = delete;
  ~FullPrecision() { cublasSetMathMode(handle_, before_); }

 private:
  cublasHandle_t handle_;
  cublasMath_t before_ = CUBLAS_DEFAULT_MATH;
};

}  // namespace

void Gemm::run(Device device) const {
  if (c.transposed) {
    return Gemm{count, columns, rows, depth, b.transpose(), a.transpose(), c.transpose(), alpha, beta, isListed}.run(
        device);
  }
  cublasHandle_t handle = blasOf(device);
  const FullPrecision precision(handle);
  const bool wide = c.type == ElementType::Double;
  const float narrow[] = {float(alpha), float(beta)};
  const void* scale = wide ? static_cast<const void*>(&alpha) : &narrow[0];
  const void* kept = wide ? static_cast<const void*>(&beta) : &narrow[1];
  const auto multiply = [&](auto function, auto... operands) {
    check(function(handle, operationOn(a), operationOn(b), rows, columns, depth, scale, operands...,
                   wide ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  };
  if (isListed) {
    multiply(cublasGemmBatchedEx_64, static_cast<void**>(a.data), typeIn(a), a.leading, static_cast<void**>(b.data),
             typeIn(b), b.leading, kept, static_cast<void**>(c.data), typeIn(c), c.leading, count);
  } else if (count == 1) {
    multiply(cublasGemmEx_64, a.data, typeIn(a), a.leading, b.data, typeIn(b), b.leading, kept, c.data, typeIn(c),
             c.leading);
  } else {
    multiply(cublasGemmStridedBatchedEx_64, a.data, typeIn(a), a.leading, a.step, b.data, typeIn(b), b.leading, b.step,
             kept, c.data, typeIn(c), c.leading, c.step, count);
  }
}

}  // namespace rk::cuda
