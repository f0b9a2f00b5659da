// What the reduce driver and its kernels agree on.
#pragma once

#include "THC/cuda/loops.hpp"
#include "THC/cuda/teams.hpp"

namespace rk::cuda {

// Each output is cut into `pieces`, and a team of threads in one block reduces each piece. Several pieces leave
// their states in `partials`, which a second launch merges.
struct ReduceJob {
  Loops kept;              // a pack to an output
  Loops reduced;           // the packs of one output
  Port port[maxOperands];  // the inputs, then the results
  int results;
  Index elementsEach;

  Teams teams;
  Divisor pieces;
  void* partials;
  Index partialsEach;  // how many states to merge in place of the inputs, or zero
  FunctorBytes reducer;

  Index blocks() const { return ceilDiv(kept.packs, teams.perBlock()) * pieces.value(); }
};

struct ReduceEntry {
  void (*start)(Device, const ReduceJob&);
  int lanes;
  Index stateBytes;
};

// As mapEntry.
template <class Reducer, int inputs>
__attribute__((used)) const ReduceEntry& reduceEntry();

}  // namespace rk::cuda
