// What the gather/scatter driver and its kernels agree on.
#pragma once

#include "THC/cuda/loops.hpp"
#include "THC/cuda/sort_job.hpp"

namespace rk::cuda {

// A thread takes a pack of the list's shape. Only the list's offset moves along the dimension, and that of the index
// unless it is sorted.
struct TransferJob {
  // The operands of the loops. The offset of `rank` is the pack's position along the dimension.
  enum Slot { listSlot, tableSlot, indexSlot, rankSlot, partialSlot, slots };
  static constexpr int addLanes = 4;

  Loops loops;
  Port list;
  Port table;
  Index listAlong;  // the strides along the dimension
  Index tableAlong;
  const Index* index;
  Index indexStep;
  Index base;

  // For a sorted index, whose lines are `length` words. A pack of a scatter has a single index.
  WordFormat format;
  Index length;

  // Additions cut each line into chunks. Where a run of equal indices goes on into a chunk, its sum there is a partial.
  double scale;
  int chunkShift;
  Port partials;
  Index partialsAlong;
};

void startGather(Device, const TransferJob& job);
// The index is sorted, unless the list is a number.
void startScatter(Device, const TransferJob& job);
// Its loops count chunks along the dimension.
void startPartialSums(Device, const TransferJob& job);
void startScatterAdd(Device, const TransferJob& job);

}  // namespace rk::cuda
