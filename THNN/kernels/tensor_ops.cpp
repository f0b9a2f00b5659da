// The functors of the tensor functions that layers use too. libTH does not export its own copies.
#include "TH/cpu/simd/reduce_loop.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/functions.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<FloatTypes, 1, Absolute, Sign, Sigmoid, Tanh, Sqrt>;
template struct MapKernels<FloatTypes, 2, Add, Multiply, LessOrEqual>;
template struct MapKernels<FloatTypes, 3, AddScaled, Clamp, Where>;
template struct MapKernels<FloatTypes, 4, AddProduct>;
template struct ReduceKernels<ReducedTypes, 1, Sum, Bounds>;

}  // namespace rk::cpu::RK_ISA
