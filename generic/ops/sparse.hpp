// What the entries of a sparse input do to the rows that they name, on any device.
#pragma once

#include "generic/core/element.hpp"

namespace rk::ops {

// A matrix, and the row of it that each entry names.
struct PickedRows {
  std::byte* data = nullptr;
  Index rows = 0, rowStride = 0, columnStride = 0;
  const Index* picks = nullptr;  // without them, each entry has the row of its own number
  Index base = 0;                // what the picks count from
  // In place of picks, for an engine to spell out: the first sizes[0] entries name row 0, the next sizes[1] row 1...
  const Index* sizes = nullptr;

  RK_INLINE Index rowOf(Index entry) const { return picks ? picks[entry] - base : entry; }
  template <class T>
  RK_INLINE T* at(Index entry, Index column) const {
    return at<T>(entry, column, data);
  }
  // The same for a matrix with these strides that starts elsewhere.
  template <class T>
  RK_INLINE T* at(Index entry, Index column, std::byte* start) const {
    return reinterpret_cast<T*>(start) + rowOf(entry) * rowStride + column * columnStride;
  }
};

// The entries order[first], ..., order[last - 1]. Without an order, they are first, ..., last - 1.
struct EntryList {
  const Index* order;
  Index first, last;

  RK_INLINE Index operator[](Index place) const { return order ? order[place] : place; }
};

// The columns in which a normalising layer keeps the state of each key.
struct KeyState {
  enum : Index { Largest, Inverse, Rate, Shift, columns };
};

// Each entry, in turn, changes its row of `target` by its row of `source`. To add, one side may have sizes if the other
// has picks. A source with sizes is its own shiftSource.
struct RowUpdate {
  enum class Action {
    Add,      // target = (1 - decay) * target + scale * value * source
    AddOnce,  // target += scale * source, once however many entries name the row; both have the same picks
    Replace,  // target = scale * value * source, for a target without picks
    Clear,    // target = 0
  };

  Action action = Action::Add;
  ElementType type;
  Index count, width;
  PickedRows target = {}, source = {};
  const void* values = nullptr;  // without them, ones
  bool skipsZeros = false;       // an entry of value zero does nothing at all
  double scale = 1, decay = 0;
  // Other columns of the target's rows, and of the source's. With a state, the key's rate multiplies `scale` and
  // `decay`, and before an entry changes the target, shift += scale * dot(target, shiftSource).
  std::byte* state = nullptr;
  std::byte* shiftSource = nullptr;
};

// Reads and writes a row one element at a time. The CPU also has an access by vectors.
template <class T>
struct ElementAccess {
  using Value = Compute<T>;

  // The first column of piece i, and a piece with zeros in the columns that earlier pieces have too.
  RK_INLINE Index start(int i) const { return i; }
  RK_INLINE Value unshared(int /*i*/, Value piece) const { return piece; }
  RK_INLINE Value load(const T* from) const { return elementCast<Value>(*from); }
  RK_INLINE void store(T* to, Value value) const { *to = elementCast<T>(value); }
};

// Applies entries that all name one target row to `n` pieces of its columns, which stay in registers meanwhile.
// Returns terms whose sum over all columns is to be given to moveShift().
template <class T, int n, class Access>
RK_INLINE auto updateColumns(const RowUpdate& update, EntryList run, Index column, Access access) {
  using C = Compute<T>;
  using V = typename Access::Value;
  using Action = RowUpdate::Action;
  const Index head = run[run.first];
  const C rate = update.state ? elementCast<C>(*update.target.at<T>(head, KeyState::Rate, update.state)) : C(1);
  const C scale = C(update.scale) * rate;
  const C kept = 1 - C(update.decay) * rate;
  const bool adds = update.action == Action::Add || update.action == Action::AddOnce;
  T* const row = update.target.at<T>(head, column);
  const auto piece = [access](auto* first, const PickedRows& rows, int i) {
    return first + access.start(i) * rows.columnStride;
  };

  V held[n];
  V shift(0);
  bool changed = false;
#pragma GCC unroll 4
  for (int i = 0; i < n; ++i) held[i] = adds ? access.load(piece(row, update.target, i)) : V(0);
  for (Index place = run.first; place < run.last; ++place) {
    const Index entry = run[place];
    const C value = update.values ? elementCast<C>(static_cast<const T*>(update.values)[entry]) : C(1);
    if (update.skipsZeros && value == 0) continue;
    changed = true;
    if (update.action == Action::Clear) break;
    if (update.state) {
      const T* pull = update.source.at<T>(entry, column, update.shiftSource);
#pragma GCC unroll 4
      for (int i = 0; i < n; ++i) {
        shift = shift + access.unshared(i, held[i] * access.load(piece(pull, update.source, i)));
      }
    }
    const V gain(update.action == Action::AddOnce ? scale : scale * value);
    const T* source = update.source.at<T>(entry, column);
#pragma GCC unroll 4
    for (int i = 0; i < n; ++i) {
      const V term = gain * access.load(piece(source, update.source, i));
      held[i] = !adds ? term : update.decay == 0 ? held[i] + term : V(kept) * held[i] + term;
    }
    if (update.action == Action::AddOnce) break;
  }
  if (changed) {
#pragma GCC unroll 4
    for (int i = 0; i < n; ++i) access.store(piece(row, update.target, i), held[i]);
  }
  return V(shift * V(scale));
}

template <class T>
RK_INLINE void moveShift(const RowUpdate& update, Index entry, Compute<T> distance) {
  T* shift = update.target.at<T>(entry, KeyState::Shift, update.state);
  *shift = elementCast<T>(elementCast<Compute<T>>(*shift) + distance);
}

// Divides each value by the largest magnitude that its key has had, clamps it to [-1, 1], and adds the key's shift.
struct Normalization {
  ElementType type;
  Index count;
  PickedRows state;
  const void* values;
  void* results;
  bool learns;  // each entry, in turn, first raises its key's largest magnitude, and sets its rate to one
};

template <class T>
RK_INLINE void normalize(const Normalization& job, Index entry) {
  using C = Compute<T>;
  T* const state = job.state.at<T>(entry, 0);
  const auto field = [&](Index column) -> T& { return state[column * job.state.columnStride]; };
  const C value = elementCast<C>(static_cast<const T*>(job.values)[entry]);
  const C magnitude = C(__builtin_fabs(value));
  if (job.learns) {
    if (magnitude > elementCast<C>(field(KeyState::Largest))) {
      field(KeyState::Largest) = elementCast<T>(magnitude);
      field(KeyState::Inverse) = elementCast<T>(1 / magnitude);
    }
    // A needless store would take the row from other cores' caches.
    if (elementCast<C>(field(KeyState::Rate)) != 1) field(KeyState::Rate) = elementCast<T>(C(1));
  }
  const C largest = elementCast<C>(field(KeyState::Largest));
  const C inverse = elementCast<C>(field(KeyState::Inverse));
  // The inverse of a tiny magnitude overflows.
  const C scaled = inverse - inverse == 0 ? value * inverse : value / largest;
  const C clamped = magnitude > largest ? C(value > 0) - C(value < 0) : scaled;
  static_cast<T*>(job.results)[entry] = elementCast<T>(clamped + elementCast<C>(field(KeyState::Shift)));
}

}  // namespace rk::ops
