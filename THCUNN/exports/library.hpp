// What the files in generic/exports need to become functions of THCUNN. They are written in THNN's words, which get
// this library's meanings here.
#pragma once

#include "THC/cuda/contract.hpp"
#include "THC/cuda/engines.hpp"
#include "THC/exports/call.hpp"
#include "THCUNN.h"
#include "THCUNN/cuda/copies.hpp"
#include "THCUNN/cuda/groups.hpp"
#include "THCUNN/cuda/planes.hpp"
#include "THCUNN/cuda/sparse.hpp"

using THNNState = THCState;
using THIndex_t = THCIndex_t;
using THIndexTensor = THCIndexTensor;
using THIntegerTensor = THCIndexTensor;
#undef THTensor
#define THTensor THCTensor

// The type to compute in.
#define RK_COMPUTE rk::Compute<RK_REAL>
// Where the two libraries' signatures differ: the bounds of a random leak, and a buffer of the lookup table.
#define RK_LEAK double
#define RK_SORTED THCIndexTensor

namespace rk {

using LayerDevice = Cuda;

// Layers draw from the state's generator, whatever they are given.
using LayerGenerator = THCRNGState;
using GivenGenerator = void;
inline LayerGenerator* generatorOf(THNNState* state, GivenGenerator*) { return state ? state->rngState : nullptr; }

}  // namespace rk
