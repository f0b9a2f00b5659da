#include "generic/ops/activations.hpp"

#include "TH/cpu/simd/reduce_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<FloatTypes, 1, Square, LogSigmoid>;
template struct MapKernels<FloatTypes, 2, AbsSlope, SquareSlope, SqrtSlope, SigmoidSlope, TanhSlope, LogSigmoidSlope>;
template struct MapKernels<FloatTypes, 2, Elu, HardShrink, SoftShrink, Leaky, Gated>;
template struct MapKernels<FloatTypes, 3, SoftPlus, EluSlope, HardTanh, ShrinkSlope, GateSlope>;
template struct MapKernels<FloatTypes, 3, Threshold, ThresholdInPlace, ThresholdSlope, ThresholdSlopeInPlace>;
template struct MapKernels<FloatTypes, 3, LeakySlope, LeakySlopeInPlace>;
template struct MapKernels<FloatTypes, 4, SoftPlusSlope, HardTanhSlope>;
template struct ReduceKernels<FloatTypes, 2, LeakGradient>;

}  // namespace rk::cpu::RK_ISA
