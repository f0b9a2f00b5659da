// What the files in generic/exports need to become functions of THCUNN. They are written in THNN's words, which get
// this library's meanings here.
#pragma once

#include "THC/exports/call.hpp"
#include "THCUNN.h"

using THNNState = THCState;
using THIndex_t = THCIndex_t;
using THIndexTensor = THCIndexTensor;
#undef THTensor
#define THTensor THCTensor

// The type to compute in.
#define RK_COMPUTE rk::Compute<RK_REAL>

namespace rk {
using LayerDevice = Cuda;
}
