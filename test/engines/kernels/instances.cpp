// libTH keeps its kernels to itself, so the engine tests bring their own, as libTHNN does.
#include "TH/cpu/simd/reduce_loop.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<FloatTypes, 2, Add, Multiply>;
template struct MapKernels<AllTypes, 3, AddScaled>;
template struct ReduceKernels<ReducedTypes, 1, Sum, Bounds>;

}  // namespace rk::cpu::RK_ISA
