// What the reduce driver and its kernels agree on.
#pragma once

#include "TH/cpu/isa.hpp"

namespace rk::cpu {

// A matrix of each input, in the reducer's own type, with contiguous rows.
struct Piece {
  const void* input[maxOperands];
  Index rowStride[maxOperands];
  // False for an input that is constant along a row; each row then has one element.
  bool advances[maxOperands];
  Index rows;
  Index columns;
  Index position;  // of the first element along the reduced dimension
};

// States lie field by field: field f of state i is at `data[f * pitch + i]`. The pitch is padded to whole vectors.
struct States {
  void* data;
  Index pitch;
};

struct ReduceFunctions {
  void (*clear)(const void* reducer, States states, Index count);
  // Merges the whole piece into state `index`.
  void (*addWhole)(const void* reducer, States states, Index index, const Piece& piece);
  // Merges each column into the state of the same index.
  void (*addColumns)(const void* reducer, States states, const Piece& piece);
  void (*merge)(const void* reducer, States states, States others, Index count);
  void (*finish)(const void* reducer, States states, Index count, Index elementsEach);
};

template <Isa isa, class... ReducerAndInputCount>
struct ReduceKernelFor;

template <Isa isa, class Reducer, int inputs>
struct ReduceKernelFor<isa, Reducer, Count<inputs>> {
  static const ReduceFunctions entry;
};

}  // namespace rk::cpu
