// The functors of the layers, and those of the tensor functions that layers use too: libTHC does not export its own.
#include "THC/cuda/map_kernel.cuh"
#include "generic/ops/activations.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/functions.hpp"
#include "generic/ops/losses.hpp"
#include "generic/ops/lp_pooling.hpp"
#include "generic/ops/normalization.hpp"
#include "generic/ops/recurrent.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cuda {
using namespace ops;

template struct MapKernels<FloatTypes, 1, Sigmoid, Tanh, Absolute, Sign, Sqrt, Square, LogSigmoid>;
template struct MapKernels<FloatTypes, 2, Multiply, Add, SigmoidSlope, TanhSlope, Leaky, Elu, LstmOutput, Gated,
                           AbsSlope, SquareSlope, SqrtSlope, LogSigmoidSlope, HardShrink, SoftShrink, LessOrEqual>;
// A kernel takes as many registers as its greediest op, so the rectifiers keep clear of long formulas.
template struct MapKernels<FloatTypes, 3, Threshold, ThresholdInPlace, ThresholdSlope, ThresholdSlopeInPlace,
                           LeakySlope, LeakySlopeInPlace, AddScaled, SigmoidGateSlope, TanhGateSlope, GruOutput,
                           GruCandidateSlope, EluSlope, HardTanh, Clamp, ShrinkSlope, AbsLossSlope, SquaredLossSlope,
                           SmoothL1LossSlope, DivergenceSlope>;
template struct MapKernels<FloatTypes, 3, Response, ResponseShare, SoftPlus, GateSlope, SoftMarginLossSlope, Where>;
template struct MapKernels<FloatTypes, 4, SigmoidGate, TanhGate, LstmCell, LstmCellGradient, GruCandidate,
                           GruUpdateSlope, HardTanhSlope, SoftPlusSlope, AddProduct, MarginLossSlope, LogisticLossSlope,
                           BinaryEntropySlope>;
template struct MapKernels<FloatTypes, 5, Hinge>;
template struct MapKernels<FloatTypes, 6, ResponseSlope, HingeSlope>;

template struct MapKernels<TypeList<long>, 2, UsableLabel>;
template struct MapKernels<TypeList<double>, 1, Raise>;
template struct MapKernels<TypeList<double>, 2, OverPower, TimesPower, ShrinkFactor, Divide>;
template struct MapKernels<TypeList<double>, 4, LikelihoodSlope>;

}  // namespace rk::cuda
