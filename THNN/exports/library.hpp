// What the files in generic/exports need to become functions of THNN. THCUNN has a header of the same name.
#pragma once

#include "TH/cpu/contract.hpp"
#include "TH/cpu/gather.hpp"
#include "TH/cpu/random.hpp"
#include "TH/cpu/scan.hpp"
#include "TH/cpu/selection.hpp"
#include "TH/exports/call.hpp"
#include "THNN.h"
#include "THNN/cpu/copies.hpp"
#include "THNN/cpu/groups.hpp"
#include "THNN/cpu/planes.hpp"
#include "THNN/cpu/sparse.hpp"

// The element type, and the type to compute in.
#define RK_REAL real
#define RK_COMPUTE rk::Compute<real>
// Where the two libraries' signatures differ: the bounds of a random leak, and a buffer of the lookup table.
#define RK_LEAK accreal
#define RK_SORTED THTensor

namespace rk {

using LayerDevice = Cpu;

using LayerGenerator = THGenerator;
using GivenGenerator = THGenerator;
inline LayerGenerator* generatorOf(THNNState*, GivenGenerator* generator) { return generator; }

template <class R, class... P, class... A>
auto callLayer(THNNState*, R (*function)(P...), A... arguments) {
  return callLayer(function, arguments...);
}

template <class Struct>
TensorList<Cpu> tensorList(THNNState*, Struct** tensors, int count) {
  return tensorList(tensors, count);
}

}  // namespace rk
