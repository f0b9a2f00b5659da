#pragma nv_diag_suppress 186  // ops that serve every type compare unsigned bytes with zero

#include "THC/cuda/map_kernel.cuh"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/functions.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cuda {
using namespace ops;

template struct MapKernels<IntegerTypes, 1, Sign, Negate, Absolute>;
template struct MapKernels<IntegerTypes, 2, Add, Multiply, Maximum, Minimum, Less, LessOrEqual, Greater, GreaterOrEqual,
                           Equal, NotEqual, BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight, Divide, Fmod, Remainder,
                           Power>;
template struct MapKernels<IntegerTypes, 3, AddScaled, Clamp, Where>;
template struct MapKernels<AllTypes, 4, AddProduct, AddQuotient, Determinant>;

// Long formulas have lists of their own, since a kernel takes as many registers as its greediest op.
template struct MapKernels<FloatTypes, 1, Sigmoid, Tanh, Exp, Log, Sqrt, InverseSqrt, Absolute, Negate, Sign, Cube,
                           InverseSquare, Ceil, Floor, Round, Trunc, Fraction>;
template struct MapKernels<FloatTypes, 1, Log1p, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, LogGamma>;
template struct MapKernels<FloatTypes, 2, Add, Multiply, Divide, Maximum, Minimum, Less, LessOrEqual, Greater,
                           GreaterOrEqual, Equal, NotEqual>;
template struct MapKernels<FloatTypes, 2, Power, Fmod, Remainder, Atan2, ShiftLeft, ShiftRight, ShrinkFactor>;
template struct MapKernels<FloatTypes, 3, AddScaled, Clamp, Where, Lerp>;

}  // namespace rk::cuda
