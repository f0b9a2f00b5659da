// Threads never write the same element: they share out columns, or runs of entries, or the rows that entries name.
#include "THNN/cpu/sparse.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "TH/cpu/parallel.hpp"
#include "TH/cpu/sort.hpp"
#include "THNN/cpu/sparse_kernel.hpp"

namespace rk::cpu {
namespace {

using Action = ops::RowUpdate::Action;
using EntryVisitor = FunctionRef<void(ops::EntryList)>;

// In additions: of finding a row, and of reaching an element that has a cache line to itself.
constexpr Index entryCost = 4;
constexpr Index loneElementCost = 4;
// Less work than this on a table that is in one core's cache does not repay moving it to another's.
constexpr Index fewestSharedElements = Index{1} << 17;
// Visiting this many strided columns in order repays the sort.
constexpr Index fewestColumnsToSort = 32;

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

Scratch<Cpu> orderOf(const Index* picks, Index count) {
  Scratch<Cpu> order({}, count * Index{sizeof(Index)});
  const auto vector = [&](const Index* values) { return View<Cpu>({}, ElementType::Long, values, {count}); };
  findRanked({Ranking::Kind::Leading}, vector(order.get<Index>()), vector(picks), 0);
  return order;
}

// What it costs to reach a row of a table that is too large to stay in cache.
Index missCost(const ops::PickedRows& rows, Index width, ElementType type) {
  constexpr Index cacheBytes = Index{4} << 20;
  return rows.rows * larger(rows.rowStride, width) * sizeOf(type) > cacheBytes ? entryCost : 0;
}

// Lists the target rows of the entries that count, in order and once each, and returns how many there are.
Index listDistinct(Index* distinct, const ops::RowUpdate& update) {
  constexpr Index wordBits = 64, mostWordsPerEntry = 4;
  const ops::PickedRows& target = update.target;
  Index count = 0;
  visitType(update.type, [&]<class T>(T) {
    const auto* values = update.skipsZeros ? static_cast<const T*>(update.values) : nullptr;
    for (Index entry = 0, last = update.count; entry < last; ++entry) {
      distinct[count] = target.rowOf(entry);
      count += !values || elementCast<Compute<T>>(values[entry]) != 0;
    }
  });
  const Index words = ceilDiv(target.rows, wordBits);
  if (words > mostWordsPerEntry * count) {
    if (count == 0) return 0;
    const std::vector<Index> rows(distinct, distinct + count);
    const Scratch<Cpu> order = orderOf(rows.data(), count);
    for (Index i = 0; i < count; ++i) distinct[i] = rows[order.get<Index>()[i]];
    return std::unique(distinct, distinct + count) - distinct;
  }
  std::vector<uint64_t> named(words);
  for (Index i = 0; i < count; ++i) named[size_t(distinct[i]) / wordBits] |= uint64_t{1} << distinct[i] % wordBits;
  count = 0;
  for (Index word = 0; word < words; ++word) {
    for (uint64_t bits = named[word]; bits; bits &= bits - 1)
      distinct[count++] = word * wordBits + std::countr_zero(bits);
  }
  return count;
}

// For any action but AddOnce. With `areDistinct`, no two entries name the same row, and they are sorted.
void updateRows(const ops::RowUpdate& update, bool areDistinct) {
  const Index count = update.count, width = update.width;
  if (count == 0) return;
  const ops::PickedRows& target = update.target;
  const bool isSorted =
      target.sizes || areDistinct || !target.picks || std::is_sorted(target.picks, target.picks + count);
  const Index misses = larger(missCost(target, width, update.type), missCost(update.source, width, update.type));
  const bool needsRuns = update.type == ElementType::Half;  // to be rounded once
  const bool streams = target.columnStride != 1 && width >= fewestColumnsToSort && misses > 0;
  const Scratch<Cpu> order = (needsRuns || streams) && !isSorted ? orderOf(target.picks, count) : Scratch<Cpu>();
  const ops::EntryList all{order.get<Index>(), 0, count};
  const bool inRuns = (isSorted || needsRuns) && target.picks && !areDistinct;
  const auto kernel = dispatch<SparseKernels>().update;
  const auto visit = [&](ops::EntryList entries) { kernel(update, {entries, inRuns, 0, width}); };
  if (misses == 0 && count * width < fewestSharedElements) return visit(all);

  // Where a column is what lies together in memory, every entry is taken through a few columns before the next few.
  const bool columnsLieApart = width > 1 && (target.columnStride != 1 || update.source.columnStride != 1);
  if (columnsLieApart && !update.state && width >= columnsAtOnce) {
    return parallelFor(width, count * loneElementCost, [&](Index begin, Index end) {
      for (Index first = begin; first < end; first += columnsAtOnce) {
        kernel(update, {all, inRuns, first, smaller(first + columnsAtOnce, end)});
      }
    });
  }
  const Index cost = entryCost + misses + (columnsLieApart ? width * loneElementCost : width / 4);
  if (isSorted || all.order) return shareRuns(target, all, cost, visit);
  shareRows(target, count, cost, visit);
}

// Spelling out the sizes would cost as much as a single column does, so that is taken a sample at a time.
void updateSamples(ops::RowUpdate update) {
  ops::PickedRows& samples = update.target.sizes ? update.target : update.source;
  const SparseFunctions& kernels = dispatch<SparseKernels>();
  const bool needsOwners = update.target.picks && missCost(update.target, 1, update.type) > 0;
  if (update.width == 1 && update.type != ElementType::Half && !needsOwners) {
    const bool isSmall = update.count < fewestSharedElements && missCost(update.source, 1, update.type) == 0;
    const Index cost = update.target.picks || isSmall ? 0 : ceilDiv(update.count, samples.rows) * entryCost;
    return parallelFor(samples.rows, cost, [&](Index begin, Index end) { kernels.updateSamples(update, begin, end); });
  }
  const Scratch<Cpu> picks({}, update.count * Index{sizeof(Index)});
  kernels.number(picks.get<Index>(), samples.sizes, samples.rows);
  samples.picks = picks.get<Index>();
  updateRows(update, false);
}

}  // namespace

void runRowUpdate(Device, const ops::RowUpdate& update) {
  if (update.target.sizes || update.source.sizes) return updateSamples(update);
  // Clearing a row twice does no harm, but long strided rows are best taken in order.
  const bool clearsInOrder = update.action == Action::Clear && update.width > 1 && update.target.columnStride != 1;
  if (update.action != Action::AddOnce && !clearsInOrder) return updateRows(update, false);
  const Scratch<Cpu> distinct({}, update.count * Index{sizeof(Index)});
  ops::RowUpdate once = update;
  once.count = listDistinct(distinct.get<Index>(), update);
  once.target.picks = once.source.picks = distinct.get<Index>();
  once.target.base = once.source.base = 0;
  once.values = nullptr;
  once.action = Action::Add;
  double zero = 0;  // and its first bytes are a zero of any narrower type
  if (update.action == Action::Clear) {
    once.action = Action::Replace;
    once.source = {.data = reinterpret_cast<std::byte*>(&zero)};
    once.scale = 1;
  }
  updateRows(once, true);
}

void runNormalization(Device, const ops::Normalization& normalization) {
  const auto visit = [&](ops::EntryList entries) {
    visitType(normalization.type, [&]<class T>(T) {
      if constexpr (isFloating<T>) {
        const ops::Normalization own = normalization;  // a copy, which the stores cannot alias
        for (Index place = entries.first, last = entries.last; place < last; ++place) {
          __builtin_prefetch(own.state.at<T>(entries[smaller(place + lookAhead, last - 1)], 0));
          ops::normalize<T>(own, entries[place]);
        }
      }
    });
  };
  const Index cost = entryCost + missCost(normalization.state, 1, normalization.type);
  if (normalization.learns) return shareRows(normalization.state, normalization.count, cost, visit);
  parallelFor(normalization.count, cost, [&](Index begin, Index end) { visit({nullptr, begin, end}); });
}

}  // namespace rk::cpu
