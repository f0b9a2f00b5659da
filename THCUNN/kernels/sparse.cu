// The entries are sorted by the row that they change. A thread then takes one element through all of its row's entries.
#include "THCUNN/cuda/sparse.hpp"

#include <bit>

#include "THC/cuda/launch.cuh"
#include "THC/cuda/primitives.hpp"

namespace rk::cuda {
namespace {

// The first place from `low` to `high` whose value is above `limit`, among values that never fall.
RK_INLINE Index firstAbove(const Index* values, Index low, Index high, Index limit) {
  while (low < high) {
    const Index middle = (low + high) / 2;
    if (values[middle] > limit) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

// The entries of each row. There is a slot for each row or for each entry, whichever are fewer; some stay empty.
struct Runs {
  const Index* picks;  // sorted; null if every entry is alone in its row
  const Index* order;
  Index base, count, slots;

  RK_INLINE ops::EntryList operator[](Index slot) const {
    if (!picks) return {order, slot, slot + 1};
    if (slots < count) {
      const Index first = firstAbove(picks, 0, count, slot + base - 1);
      return {order, first, firstAbove(picks, first, count, slot + base)};
    }
    if (slot > 0 && picks[slot - 1] == picks[slot]) return {order, slot, slot};
    Index last = slot + 1;
    while (last < count && picks[last] == picks[slot]) ++last;
    return {order, slot, last};
  }
};

// Gives picks, which the result holds, to rows that have sizes.
Scratch<Device> spellOut(Device device, ops::PickedRows& rows, Index count) {
  if (!rows.sizes) return {};
  const Index batch = rows.rows;
  Scratch<Device> memory(device, (count + batch) * Index(sizeof(Index)));
  Index *picks = memory.get<Index>(), *ends = picks + count;
  runningSums(device, rows.sizes, ends, batch);
  launch(device, count, [=] __device__(Index entry) { picks[entry] = firstAbove(ends, 0, batch, entry); });
  rows.picks = picks;
  return memory;
}

// If the entries have to be sorted, `memory` holds the result.
Runs runsOf(Device device, const ops::PickedRows& rows, Index count, bool isSorted, Scratch<Device>& memory) {
  const Index slots = rows.picks ? smaller(count, rows.rows) : count;
  if (isSorted || !rows.picks) return {rows.picks, nullptr, rows.base, count, slots};
  memory = Scratch<Device>(device, 4 * count * Index(sizeof(Index)));
  Index *keys = memory.get<Index>(), *entries = keys + count, *sorted = entries + count, *order = sorted + count;
  launch(device, count, [=] __device__(Index entry) {
    keys[entry] = rows.rowOf(entry);
    entries[entry] = entry;
  });
  sortPairs(device, reinterpret_cast<uint64_t*>(keys), reinterpret_cast<uint64_t*>(sorted), entries, order, 1, count,
            int(std::bit_width(uint64_t(rows.rows))));
  return {sorted, order, 0, count, slots};
}

template <class T>
void updateRows(Device device, const ops::RowUpdate& update, const Runs& runs) {
  using C = Compute<T>;
  const Index width = update.width, elements = runs.slots * width;
  const auto memory = update.state ? Scratch<Device>(device, elements * Index(sizeof(C))) : Scratch<Device>();
  C* const shifts = memory.template get<C>();
  launch(device, elements, [=] __device__(Index i) {
    const Index slot = elements <= UINT32_MAX ? Index(uint32_t(i) / uint32_t(width)) : i / width;
    const ops::EntryList run = runs[slot];
    if (run.first == run.last) return;
    const C shift = ops::updateColumns<T, 1>(update, run, i - slot * width, ops::ElementAccess<T>{});
    if (shifts) shifts[i] = shift;
  });
  if (!shifts) return;
  launch(device, runs.slots, [=] __device__(Index slot) {
    const ops::EntryList run = runs[slot];
    if (run.first == run.last) return;
    C shift = 0;
    for (Index column = 0; column < width; ++column) shift += shifts[slot * width + column];
    ops::moveShift<T>(update, run[run.first], shift);
  });
}

template <class T>
void normalizeRuns(Device device, const ops::Normalization& job, const Runs& runs) {
  launch(device, runs.slots, [=] __device__(Index slot) {
    const ops::EntryList run = runs[slot];
    for (Index place = run.first; place < run.last; ++place) ops::normalize<T>(job, run[place]);
  });
}

}  // namespace

void runRowUpdate(Device device, const ops::RowUpdate& given) {
  if (given.count == 0) return;
  ops::RowUpdate update = given;
  const Scratch<Device> picks = spellOut(device, update.target.sizes ? update.target : update.source, update.count);
  Scratch<Device> memory;
  const Runs runs = runsOf(device, update.target, update.count, update.target.sizes != nullptr, memory);
  if (update.type == ElementType::Float) return updateRows<float>(device, update, runs);
  if (update.type == ElementType::Double) return updateRows<double>(device, update, runs);
  updateRows<Half>(device, update, runs);
}

void runNormalization(Device device, const ops::Normalization& normalization) {
  if (normalization.count == 0) return;
  Scratch<Device> memory;
  const ops::PickedRows changed = normalization.learns ? normalization.state : ops::PickedRows{};
  const Runs runs = runsOf(device, changed, normalization.count, false, memory);
  if (normalization.type == ElementType::Float) return normalizeRuns<float>(device, normalization, runs);
  if (normalization.type == ElementType::Double) return normalizeRuns<double>(device, normalization, runs);
  normalizeRuns<Half>(device, normalization, runs);
}

}  // namespace rk::cuda
