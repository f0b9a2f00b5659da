#include "THCUNN/cuda/group_kernel.cuh"
#include "generic/ops/normalization.hpp"

namespace rk::cuda {
using namespace ops;

template struct GroupKernels<SoftMax, SoftMaxGradient, LogSoftMax, LogSoftMaxGradient, BatchNorm, BatchNormGradient>;

}  // namespace rk::cuda
