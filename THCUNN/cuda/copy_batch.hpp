// What the copies driver and its kernel agree on.
#pragma once

#include "THC/cuda/device.hpp"
#include "THC/cuda/divisor.hpp"

namespace rk::cuda {

// Copies from rows with gaps between them to contiguous memory.
struct CopyBatch {
  struct Piece {
    std::byte* to;
    const std::byte* from;
    Divisor rowLength;
    Index pitch;
    int first;  // among the elements of all pieces
    ElementType type;
  };
  static constexpr int mostPieces = 64;

  Piece piece[mostPieces];
  int pieces;
  int elements;
};

void start(Device, const CopyBatch& batch);

}  // namespace rk::cuda
