// What the scan driver and its kernels agree on.
#pragma once

#include "THC/cuda/loops.hpp"
#include "THC/cuda/teams.hpp"
#include "generic/ops/progression.hpp"

namespace rk::cuda {

// Source and result are contiguous, of outer x length x inner elements. A team scans one piece of one line.
struct ScanJob {
  static constexpr int lanes = 8;

  ops::Running kind;
  Port source;
  Port result;  // without data, the kernel writes `totals` instead
  Index lines;
  Index length;
  Divisor inner;

  Teams teams;
  Divisor pieces;
  Index pieceLength;
  // Wide values, lines x pieces, if there are several pieces: each one's own total when written, and their running
  // totals when read.
  void* totals;
};

void startScan(Device, const ScanJob& job);
void startProgression(Device, const Port& result, Index count, const ops::Progression<long>& progression);
void startProgression(Device, const Port& result, Index count, const ops::Progression<double>& progression);

}  // namespace rk::cuda
