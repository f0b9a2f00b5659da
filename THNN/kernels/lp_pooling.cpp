#include "generic/ops/lp_pooling.hpp"

#include "TH/cpu/simd/map_loop.hpp"

namespace rk::cpu::RK_ISA {
using namespace ops;

template struct MapKernels<TypeList<double>, 1, Raise>;
template struct MapKernels<TypeList<double>, 2, OverPower, TimesPower>;

}  // namespace rk::cpu::RK_ISA
