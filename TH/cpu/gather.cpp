// Threads never write the same element: they share out lines, or the list when gathering, or the table's rows.
#include "TH/cpu/gather.hpp"

#include <bit>

#include "TH/cpu/gather_kernel.hpp"
#include "TH/cpu/lines.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

constexpr Index elementCost = 4;
// Threads that wrote shorter rows side by side would fight over cache lines.
constexpr Index shortestOwnedRowBytes = 128;

auto kernelFor(Transfer::Kind kind) {
  const TransferFunctions& kernels = dispatch<TransferKernels>();
  if (kind == Transfer::Kind::Gather) return kernels.gather;
  return kind == Transfer::Kind::Scatter ? kernels.scatter : kernels.scatterAdd;
}

void gatherByRows(ElementType type, const TransferTile& tile) {
  parallelFor(tile.rows, tile.columns * (movesRows(tile) ? 1 : elementCost), [&](Index begin, Index end) {
    TransferTile part = tile;
    part.list.data += begin * tile.list.rowStride * sizeOf(type);
    part.index.data += begin * tile.index.rowStride * sizeOf(ElementType::Long);
    part.rows = end - begin;
    kernelFor(Transfer::Kind::Gather)(type, part);
  });
}

// The table's rows are dealt out in bands: wide, so that a thread does not prefetch another's, but still many.
void scatterByOwners(Transfer::Kind kind, ElementType type, const TransferTile& tile, Index tableRows) {
  const auto owners = Index(std::bit_floor(unsigned(availableThreads())));
  const auto band = Index(std::bit_floor(size_t(std::clamp(tableRows / (16 * owners), Index{1}, Index{64}))));
  parallelFor(owners, tile.rows * tile.columns / owners, [&](Index begin, Index end) {
    TransferTile part = tile;
    if (end - begin == owners) return kernelFor(kind)(type, part);
    part.ownerMask = (owners - 1) * band;
    for (part.owner = begin * band; part.owner < end * band; part.owner += band) kernelFor(kind)(type, part);
  });
}

}  // namespace

void runTransfer(Device, const Transfer& transfer) {
  if (transfer.index.count() == 0) return;
  const ElementType type = transfer.table.type;
  const Index rows = transfer.index.size[transfer.dimension];
  const Lines lines({transfer.table, transfer.list, transfer.index}, transfer.dimension);
  const auto tileOf = [&](const Block* blocks, Index columns) {
    return TransferTile{blocks[1], blocks[0], blocks[2], rows, columns, transfer.base, transfer.scale, 0, 0};
  };
  const auto moveLines = [&](Index begin, Index end) {
    lines.forBundles(begin, end, [&](const Block* blocks, Index columns) {
      kernelFor(transfer.kind)(type, tileOf(blocks, columns));
    });
  };
  if (lines.count() != lines.bundleWidth()) return parallelFor(lines.count(), rows * elementCost, moveLines);
  lines.forBundles(0, lines.count(), [&](const Block* blocks, Index columns) {
    const TransferTile tile = tileOf(blocks, columns);
    const bool linesAreApart = columns > 1 && tile.table.columnStride > tile.table.rowStride;
    if (linesAreApart || columns * sizeOf(type) > rows * shortestOwnedRowBytes) {
      parallelFor(columns, rows * elementCost, moveLines);
    } else if (transfer.kind == Transfer::Kind::Gather) {
      gatherByRows(type, tile);
    } else if (columns * sizeOf(type) < shortestOwnedRowBytes) {
      kernelFor(transfer.kind)(type, tile);
    } else if (movesRows(tile)) {
      scatterByOwners(transfer.kind, type, tile, transfer.table.size[transfer.dimension]);
    } else {
      parallelFor(columns, rows * elementCost, moveLines);
    }
  });
}

}  // namespace rk::cpu
