#include "generic/ops/losses.hpp"

#include "TH/cpu/simd/reduce_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<FloatTypes, 3, AbsLossSlope, SquaredLossSlope, SmoothL1LossSlope>;
template struct MapKernels<FloatTypes, 3, DivergenceSlope, SoftMarginLossSlope>;
template struct MapKernels<FloatTypes, 4, MarginLossSlope, LogisticLossSlope, BinaryEntropySlope>;
template struct MapKernels<FloatTypes, 5, Hinge>;
template struct MapKernels<FloatTypes, 6, HingeSlope>;
template struct MapKernels<TypeList<long>, 2, UsableLabel>;
template struct MapKernels<TypeList<double>, 4, LikelihoodSlope>;

template struct ReduceKernels<FloatTypes, 2, AbsLoss, SquaredLoss, SmoothL1Loss>;
template struct ReduceKernels<FloatTypes, 3, MarginLoss>;
// Converting the operands costs little beside a logarithm, or beside the gathering that comes first.
template struct ReduceKernels<TypeList<double>, 2, Divergence, SoftMarginLoss>;
template struct ReduceKernels<TypeList<double>, 3, LogisticLoss, BinaryEntropy>;
template struct ReduceKernels<TypeList<double>, 4, Likelihood, RankingLoss, RankingViolations>;

}  // namespace rk::cpu::RK_ISA
