#include "generic/ops/functions.hpp"

#include "TH/cpu/simd/map_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<FloatTypes, 1, Exp, Log, Log1p, LogGamma, Sigmoid>;
template struct MapKernels<FloatTypes, 1, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh>;
template struct MapKernels<FloatTypes, 1, Sqrt, InverseSqrt, Cube, InverseSquare, Ceil, Floor, Round, Trunc, Fraction>;
template struct MapKernels<FloatTypes, 2, Atan2>;
template struct MapKernels<FloatTypes, 3, Lerp>;

}  // namespace rk::cpu::RK_ISA
