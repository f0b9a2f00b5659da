// The reducers of the layers, and those of the tensor functions that layers use too.
#include "THC/cuda/reduce_kernel.cuh"
#include "generic/ops/losses.hpp"
#include "generic/ops/normalization.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cuda {
using namespace ops;

template struct ReduceKernels<ReducedTypes, 1, Sum, Bounds>;
template struct ReduceKernels<FloatTypes, 1, ResponseScale, ResponseShares>;
template struct ReduceKernels<FloatTypes, 2, LeakGradient, AbsLoss, SquaredLoss, SmoothL1Loss>;
template struct ReduceKernels<FloatTypes, 3, MarginLoss>;

using Doubles = TypeList<double>;
template struct ReduceKernels<Doubles, 2, Divergence, SoftMarginLoss>;
template struct ReduceKernels<Doubles, 3, LogisticLoss, BinaryEntropy>;
template struct ReduceKernels<Doubles, 4, Likelihood, RankingLoss, RankingViolations>;
template struct ReduceKernels<Doubles, 2, HammingDistance, TaxicabDistance, EuclideanDistance, GreatestDistance,
                              LeastDistance>;
template struct ReduceKernels<Doubles, 3, PowerDistance>;

}  // namespace rk::cuda
