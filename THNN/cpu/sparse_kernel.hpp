// What the sparse driver and its kernels agree on.
#pragma once

#include "TH/cpu/isa.hpp"
#include "generic/ops/sparse.hpp"

namespace rk::cpu {

// How many columns that lie apart are updated together.
inline constexpr int columnsAtOnce = 4;
// How many entries early a row is asked for.
inline constexpr Index lookAhead = 12;

// Some entries and columns of an update. One with a state has to take all its columns.
struct UpdatePart {
  ops::EntryList entries;
  bool inRuns;  // the entries that name one target row are next to each other
  Index firstColumn, lastColumn;
};

struct SparseFunctions {
  void (*update)(const ops::RowUpdate& update, const UpdatePart& part);
  // Adds or replaces one column of float or double, for the samples from `begin` to `end` of the side that has sizes.
  void (*updateSamples)(const ops::RowUpdate& update, Index begin, Index end);
  void (*number)(Index* samples, const Index* sizes, Index batch);
};

template <Isa isa, class...>
struct SparseKernels {
  static const SparseFunctions entry;
};

}  // namespace rk::cpu
