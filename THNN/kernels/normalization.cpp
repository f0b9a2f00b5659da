#include "generic/ops/normalization.hpp"

#include "TH/cpu/simd/reduce_loop.hpp"
#include "THNN/kernels/group_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct GroupKernels<FloatTypes, 1, SoftMax, LogSoftMax, BatchNorm>;
template struct GroupKernels<FloatTypes, 2, SoftMaxGradient, LogSoftMaxGradient, BatchNormGradient>;

template struct ReduceKernels<FloatTypes, 1, ResponseScale, ResponseShares>;
template struct MapKernels<FloatTypes, 3, Response, ResponseShare>;
template struct MapKernels<FloatTypes, 6, ResponseSlope>;

}  // namespace rk::cpu::RK_ISA
