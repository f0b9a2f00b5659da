// What the drivers of the selection and concatenate engines and their kernels agree on.
#pragma once

#include "THC/cuda/device.hpp"
#include "THC/cuda/divisor.hpp"

namespace rk::cuda {

// Marks, of generic/engines/selection.hpp, for a kernel. A block takes a chunk.
struct MaskChunks {
  static constexpr int length = 4096;

  const unsigned char* mask;
  Index bytes;
  const Index* before;
};

// Writes zero and then each chunk's count, and sets the flag if any byte is above one.
void startCounting(Device, const MaskChunks& chunks, Index* counts, Index* flag);
// Copies the selected elements to `packed`, or from it.
void startSelecting(Device, const MaskChunks& chunks, std::byte* packed, std::byte* spread, Index elementBytes,
                    bool packs);

struct Subscripts {
  Index* rows;
  int rank;
  Divisor size[maxRank];
};
void startLocating(Device, const MaskChunks& chunks, const Subscripts& subscripts);

// Contiguous pieces that are neighbouring columns of a matrix. Lengths are in units, of up to 16 bytes.
struct JoinJob {
  static constexpr int most = 64;

  std::byte* result;  // the first piece's corner
  Index pitch;
  Index rows;
  Divisor columns;
  int unitBytes;
  int pieces;
  const std::byte* piece[most];
  Index start[most + 1];
};
void startJoining(Device, const JoinJob& job);

}  // namespace rk::cuda
