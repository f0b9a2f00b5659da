#include "generic/ops/arithmetic.hpp"

#include "TH/cpu/simd/map_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<AllTypes, 1, Sign>;
template struct MapKernels<SignedTypes, 1, Negate, Absolute>;
template struct MapKernels<AllTypes, 2, Add, Multiply, Divide, Fmod, Remainder, Power, Maximum, Minimum>;
template struct MapKernels<AllTypes, 2, Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual>;
template struct MapKernels<AllTypes, 2, ShiftLeft, ShiftRight>;
template struct MapKernels<IntegerTypes, 2, BitAnd, BitOr, BitXor>;
template struct MapKernels<AllTypes, 3, AddScaled, Clamp, Where>;
template struct MapKernels<AllTypes, 4, AddProduct, AddQuotient>;

}  // namespace rk::cpu::RK_ISA
