#include "THC/cuda/reduce_kernel.cuh"
#include "generic/ops/statistics.hpp"

namespace rk::cuda {
using namespace ops;

template struct ReduceKernels<ReducedTypes, 1, Sum, Mean, Product, Bounds, Greatest, Least, ArgMax, ArgMin>;
template struct ReduceKernels<ReducedTypes, 2, CountEqual, Dot>;
template struct ReduceKernels<FloatTypes, 2, Spread, HammingDistance, TaxicabDistance, EuclideanDistance>;
template struct ReduceKernels<FloatTypes, 2, GreatestDistance, LeastDistance>;
template struct ReduceKernels<FloatTypes, 3, PowerDistance>;

}  // namespace rk::cuda
