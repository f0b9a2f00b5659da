#include "generic/ops/recurrent.hpp"

#include "TH/cpu/simd/map_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<FloatTypes, 2, LstmOutput>;
template struct MapKernels<FloatTypes, 3, SigmoidGateSlope, TanhGateSlope, GruOutput, GruCandidateSlope>;
template struct MapKernels<FloatTypes, 4, SigmoidGate, TanhGate, LstmCell, LstmCellGradient>;
template struct MapKernels<FloatTypes, 4, GruCandidate, GruUpdateSlope>;

}  // namespace rk::cpu::RK_ISA
