#include "TH/cpu/simd/reduce_loop.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct ReduceKernels<ReducedTypes, 1, Sum, Product, Bounds, Greatest, Least, ArgMax, ArgMin>;
template struct ReduceKernels<ReducedTypes, 2, CountEqual, Dot, SquaredDistance>;
template struct MapKernels<AllTypes, 4, Determinant>;

}  // namespace rk::cpu::RK_ISA
