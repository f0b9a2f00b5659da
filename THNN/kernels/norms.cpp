// The tensor functions that LookupTable scales rows with. libTH does not export its own copies.
#include "TH/cpu/simd/reduce_loop.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/statistics.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct ReduceKernels<TypeList<double>, 2, HammingDistance, TaxicabDistance, EuclideanDistance>;
template struct ReduceKernels<TypeList<double>, 2, GreatestDistance, LeastDistance>;
template struct ReduceKernels<TypeList<double>, 3, PowerDistance>;
template struct MapKernels<TypeList<double>, 2, ShrinkFactor, Divide>;

}  // namespace rk::cpu::RK_ISA
