// Threads never write the same element: they share out columns, or runs of entries, or the rows that entries name.
#include "THNN/cpu/sparse.hpp"

#include <algorithm>
#include <bit>

#include "TH/cpu/parallel.hpp"
#include "TH/cpu/sort.hpp"
#include "THNN/cpu/sparse_kernel.hpp"

namespace rk::cpu {
namespace {

using EntryVisitor = FunctionRef<void(ops::EntryList)>;

// In additions: of finding a row, and of reaching an element that has a cache line to itself.
constexpr Index entryCost = 4;
constexpr Index loneElementCost = 4;

// Cuts entries whose rows never fall, between one row and the next.
void shareRuns(const ops::PickedRows& rows, ops::EntryList all, Index cost, EntryVisitor visit) {
  const auto cutAt = [&](Index place) {
    while (place > 0 && place < all.last && rows.rowOf(all[place]) == rows.rowOf(all[place - 1])) ++place;
    return place;
  };
  parallelFor(all.last, cost, [&](Index begin, Index end) { visit({all.order, cutAt(begin), cutAt(end)}); });
}

// Deals the rows out in bands. Each thread lists its entries a batch at a time, which costs no mispredicted branch.
void shareRows(const ops::PickedRows& rows, Index count, Index cost, EntryVisitor visit) {
  constexpr Index batch = 512;
  const auto owners = Index(std::bit_floor(unsigned(availableThreads())));
  const auto band = Index(std::bit_floor(size_t(std::clamp(rows.rows / (16 * owners), Index{1}, Index{1024}))));
  // Every thread reads every entry, so only the work beyond that is shared.
  parallelFor(owners, count * (cost - entryCost) / owners, [&](Index begin, Index end) {
    if (end - begin == owners) return visit({nullptr, 0, count});
    const Index *picks = rows.picks, base = rows.base, mask = (owners - 1) * band;
    const auto least = size_t(begin * band), span = size_t((end - begin) * band);
    Index owned[batch];
    for (Index first = 0; first < count; first += batch) {
      Index listed = 0;
      for (Index entry = first, last = smaller(first + batch, count); entry < last; ++entry) {
        owned[listed] = entry;
        listed += size_t((picks[entry] - base) & mask) - least < span;
      }
      visit({owned, 0, listed});
    }
  });
}

Scratch<Cpu> orderByRow(const ops::PickedRows& rows, Index count) {
  Scratch<Cpu> order({}, count * Index{sizeof(Index)});
  const auto vector = [&](const Index* values) { return View<Cpu>({}, ElementType::Long, values, {count}); };
  findRanked({Ranking::Kind::Leading}, vector(order.get<Index>()), vector(rows.picks), 0);
  return order;
}

// What it costs to reach a row of a table that is too large to stay in a core's cache.
Index missCost(const ops::PickedRows& rows, ElementType type) {
  constexpr Index cacheBytes = Index{1} << 20;
  return rows.rows * rows.rowStride * sizeOf(type) > cacheBytes ? entryCost : 0;
}

}  // namespace

void runRowUpdate(Device, const ops::RowUpdate& update) {
  const Index count = update.count, width = update.width;
  if (count == 0) return;
  const ops::PickedRows& target = update.target;
  const bool isSorted = update.isSorted || !target.picks || std::is_sorted(target.picks, target.picks + count);
  const bool needsRuns = update.action == ops::RowUpdate::Action::AddOnce || update.type == ElementType::Half;
  const Scratch<Cpu> order = needsRuns && !isSorted ? orderByRow(target, count) : Scratch<Cpu>();
  const ops::EntryList all{order.get<Index>(), 0, count};
  const bool inRuns = (isSorted || needsRuns) && target.picks;
  const auto kernel = dispatch<SparseKernels>().update;

  // Where a column is what lies together in memory, every entry is taken through a few columns before the next few.
  const bool columnsLieApart = target.columnStride != 1 || update.source.columnStride != 1;
  if (columnsLieApart && !update.state.data && width >= columnsAtOnce) {
    return parallelFor(width, count * loneElementCost, [&](Index begin, Index end) {
      for (Index first = begin; first < end; first += columnsAtOnce) {
        kernel(update, {all, inRuns, first, smaller(first + columnsAtOnce, end)});
      }
    });
  }
  const auto visit = [&](ops::EntryList entries) { kernel(update, {entries, inRuns, 0, width}); };
  const Index cost =
      entryCost + missCost(target, update.type) + (columnsLieApart ? width * loneElementCost : width / 4);
  if (isSorted || needsRuns) return shareRuns(target, all, cost, visit);
  shareRows(target, count, cost, visit);
}

void runNormalization(Device, const ops::Normalization& normalization) {
  const auto visit = [&](ops::EntryList entries) {
    visitType(normalization.type, [entries, job = normalization]<class T>(T) {
      if constexpr (isFloating<T>) {
        for (Index place = entries.first; place < entries.last; ++place) ops::normalize<T>(job, entries[place]);
      }
    });
  };
  const Index cost = 2 * entryCost + missCost(normalization.state, normalization.type);
  if (normalization.learns) return shareRows(normalization.state, normalization.count, cost, visit);
  parallelFor(normalization.count, cost, [&](Index begin, Index end) { visit({nullptr, begin, end}); });
}

void runNumbering(Device, Index* samples, Index /*count*/, const Index* sizes, Index batch) {
  dispatch<SparseKernels>().number(samples, sizes, batch);
}

}  // namespace rk::cpu
