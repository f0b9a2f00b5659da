// What the files in generic/exports need to become functions of THNN. THCUNN has a header of the same name.
#pragma once

#include "TH/cpu/contract.hpp"
#include "TH/cpu/gather.hpp"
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

namespace rk {

using LayerDevice = Cpu;

template <class R, class... P, class... A>
auto callLayer(THNNState*, R (*function)(P...), A... arguments) {
  return callLayer(function, arguments...);
}

template <class Struct>
TensorList<Cpu> tensorList(THNNState*, Struct** tensors, int count) {
  return tensorList(tensors, count);
}

}  // namespace rk
