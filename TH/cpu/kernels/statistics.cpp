#include "generic/ops/statistics.hpp"

#include "TH/cpu/simd/reduce_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct ReduceKernels<FloatTypes, 1, Mean>;
template struct ReduceKernels<FloatTypes, 2, Spread, HammingDistance, TaxicabDistance, EuclideanDistance>;
template struct ReduceKernels<FloatTypes, 2, GreatestDistance, LeastDistance>;
template struct ReduceKernels<FloatTypes, 3, PowerDistance>;
template struct MapKernels<FloatTypes, 1, BinOf>;
template struct MapKernels<TypeList<double>, 2, ShrinkFactor>;

}  // namespace rk::cpu::RK_ISA
