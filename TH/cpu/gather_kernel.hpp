// What the gather/scatter driver and its kernels agree on.
#pragma once

#include "TH/cpu/movement.hpp"

namespace rk::cpu {

// A matrix of the list and of its indices. Each index picks a row of the table, in the same column.
struct TransferTile {
  Block list, table, index;
  Index rows, columns;
  Index base;
  double scale;
  // Where an index serves a whole row, the row is skipped unless `index & ownerMask` is `owner`.
  Index ownerMask, owner;
};

struct TransferFunctions {
  void (*gather)(ElementType type, const TransferTile& tile);
  void (*scatter)(ElementType type, const TransferTile& tile);
  void (*scatterAdd)(ElementType type, const TransferTile& tile);
  // How many of at most 65535 bytes are not zero. Their bits are added to `seen`.
  Index (*countSet)(const unsigned char* mask, Index length, unsigned char& seen);
};

template <Isa isa, class...>
struct TransferKernels {
  static const TransferFunctions entry;
};

// Whether the kernels move this tile a row at a time, with one index to a row.
RK_INLINE bool movesRows(const TransferTile& tile) {
  return tile.index.columnStride == 0 && tile.table.columnStride == 1 && tile.columns >= 4 &&
         (tile.list.columnStride == 1 || tile.list.columnStride == 0);
}

}  // namespace rk::cpu
