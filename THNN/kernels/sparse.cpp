#include "TH/cpu/simd/vec.hpp"
#include "THNN/cpu/sparse_kernel.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

using Action = ops::RowUpdate::Action;

// Fewer columns than a vector holds, for an instruction set that can mask its loads and stores.
template <class T>
struct MaskedAccess {
  using Value = Vec<T>;
  Index width;

  RK_INLINE Index start(int /*i*/) const { return 0; }
  RK_INLINE Value unshared(int /*i*/, Value piece) const { return piece; }
  RK_INLINE Value load(const T* from) const { return Value::load(from, width); }
  RK_INLINE void store(T* to, Value value) const { value.store(to, width); }
};

// Whole vectors, of which the last overlap if they must. All are loaded before any is stored.
template <class T>
struct VectorAccess {
  using Value = Vec<T>;
  Index width;

  RK_INLINE Index start(int i) const { return smaller(i * Value::lanes, width - Value::lanes); }
  RK_INLINE Value unshared(int i, Value piece) const {
    return select(Value::firstLanes(i * Value::lanes - start(i)), Value(0), piece);
  }
  RK_INLINE Value load(const T* from) const { return Value::load(from); }
  RK_INLINE void store(T* to, Value value) const { value.store(to); }
};

// These take one run of entries through the columns from `column` to `last`, and return how far the shift moves.
template <class T>
struct ByElements {
  RK_INLINE static Compute<T> apply(const ops::RowUpdate& update, ops::EntryList run, Index column, Index last) {
    const ops::ElementAccess<T> access;
    Compute<T> shift = 0;
    for (; column + columnsAtOnce <= last; column += columnsAtOnce) {
      shift += ops::updateColumns<T, columnsAtOnce>(update, run, column, access);
    }
    for (; column < last; ++column) shift += ops::updateColumns<T, 1>(update, run, column, access);
    return shift;
  }
};

template <class T>
struct OneElement {
  RK_INLINE static T apply(const ops::RowUpdate& update, ops::EntryList run, Index column, Index /*last*/) {
    return ops::updateColumns<T, 1>(update, run, column, ops::ElementAccess<T>{});
  }
};

template <class T>
struct OneVector {
  RK_INLINE static T apply(const ops::RowUpdate& update, ops::EntryList run, Index column, Index last) {
    return sumOfLanes(ops::updateColumns<T, 1>(update, run, column, MaskedAccess<T>{last - column}))[0];
  }
};

template <class T>
struct TwoVectors {
  RK_INLINE static T apply(const ops::RowUpdate& update, ops::EntryList run, Index column, Index last) {
    return sumOfLanes(ops::updateColumns<T, 2>(update, run, column, VectorAccess<T>{last - column}))[0];
  }
};

template <class T>
struct ByVectors {
  RK_INLINE static T apply(const ops::RowUpdate& update, ops::EntryList run, Index column, Index last) {
    constexpr Index lanes = Vec<T>::lanes, block = 4 * lanes;
    Vec<T> shift(0);
    for (; last - column >= block + lanes; column += block) {
      shift = shift + ops::updateColumns<T, 4>(update, run, column, VectorAccess<T>{block});
    }
    if (last - column > block) {  // a whole block would leave less than a vector
      shift = shift + ops::updateColumns<T, 1>(update, run, column, VectorAccess<T>{lanes});
      column += lanes;
    }
    return sumOfLanes(shift + ops::updateColumns<T, 4>(update, run, column, VectorAccess<T>{last - column}))[0];
  }
};

// Where the run that starts at `first` ends. Long runs are crossed in strides.
RK_INLINE Index endOfRun(const Index* picks, ops::EntryList entries, Index first) {
  constexpr Index stride = 16;
  const Index pick = picks[entries[first]];
  Index last = first + 1;
  while (last + stride <= entries.last && picks[entries[last + stride - 1]] == pick) last += stride;
  while (last < entries.last && picks[entries[last]] == pick) ++last;
  return last;
}

template <class T>
RK_INLINE void prefetchRow(const T* row, Index width) {
  constexpr Index cacheLine = 64 / sizeof(T), mostLines = 8;
  const Index reach = smaller(width, mostLines * cacheLine);
  for (Index column = 0; column < reach - 1; column += cacheLine) __builtin_prefetch(row + column);
  __builtin_prefetch(row + reach - 1);
}

// What the compiler is told about an update, so that the commonest get loops without tests.
struct Pattern {
  Action action;
  bool inRuns, hasValues, picksTarget, picksSource;

  RK_INLINE bool operator==(const Pattern&) const = default;
};
constexpr Pattern product{Action::Add, true, true, true, true};
constexpr Pattern transposedProduct{Action::Add, false, true, true, true};
constexpr Pattern gradientRows{Action::Replace, false, true, false, true};
constexpr Pattern addedRows{Action::Add, false, false, true, false};
constexpr Pattern clearing{Action::Clear, false, true, true, true};

template <class T>
RK_INLINE void assumePresence(bool present, const T*& pointer) {
  if (!present) {
    pointer = nullptr;
  } else if (!pointer) {
    __builtin_unreachable();
  }
}

// It takes copies, which the stores cannot alias.
template <class T, class Columns>
RK_INLINE void updateEntries(ops::RowUpdate update, const UpdatePart part) {
  constexpr bool isSingle = std::is_same_v<Columns, OneElement<T>>;
  constexpr bool isDense = !isSingle && !std::is_same_v<Columns, ByElements<T>>;
  if constexpr (isDense) update.target.columnStride = update.source.columnStride = 1;
  const ops::EntryList entries = part.entries;
  for (Index first = entries.first, last = 0; first < entries.last; first = last) {
    last = part.inRuns ? endOfRun(update.target.picks, entries, first) : first + 1;
    if (isDense || (isSingle && update.state)) {
      const Index coming = entries[smaller(first + lookAhead, entries.last - 1)];
      if (update.target.picks)
        prefetchRow(update.target.at<T>(coming, part.firstColumn), part.lastColumn - part.firstColumn);
    }
    const auto shift = Columns::apply(update, {entries.order, first, last}, part.firstColumn, part.lastColumn);
    if (update.state) ops::moveShift<T>(update, entries[first], shift);
  }
}

template <class T, class Columns>
[[gnu::noinline]] void updateAny(const ops::RowUpdate& update, const UpdatePart& part) {
  updateEntries<T, Columns>(update, part);
}

// A plain update has neither decay nor state.
template <class T, class Columns, Pattern pattern, bool isPlain = true>
[[gnu::noinline]] void updateKnown(const ops::RowUpdate& given, const UpdatePart& givenPart) {
  ops::RowUpdate update = given;
  UpdatePart part = givenPart;
  update.action = pattern.action;
  if constexpr (isPlain) {
    update.decay = 0;
    update.state = nullptr;
  }
  part.inRuns = pattern.inRuns;
  assumePresence(pattern.hasValues, update.values);
  assumePresence(pattern.picksTarget, update.target.picks);
  assumePresence(pattern.picksSource, update.source.picks);
  if constexpr (std::is_same_v<Columns, OneElement<T>>) {  // here even these two tests cost as much as the work
    if (!update.skipsZeros && !part.entries.order) {
      update.skipsZeros = false;
      part.entries.order = nullptr;
      return updateEntries<T, Columns>(update, part);
    }
  }
  updateEntries<T, Columns>(update, part);
}

template <class T, class Columns>
void updateBy(const ops::RowUpdate& update, const UpdatePart& part) {
  const Pattern found{update.action, part.inRuns, update.values != nullptr, update.target.picks != nullptr,
                      update.source.picks != nullptr};
  if (update.decay == 0 && !update.state) {
    if (found == product) return updateKnown<T, Columns, product>(update, part);
    if (found == transposedProduct) return updateKnown<T, Columns, transposedProduct>(update, part);
    if (found == gradientRows) return updateKnown<T, Columns, gradientRows>(update, part);
    if (found == addedRows) return updateKnown<T, Columns, addedRows>(update, part);
  }
  if constexpr (std::is_same_v<Columns, OneElement<T>>) {
    if (found == transposedProduct) return updateKnown<T, Columns, transposedProduct, false>(update, part);
    if (found == addedRows) return updateKnown<T, Columns, addedRows, false>(update, part);
    if (found == clearing) return updateKnown<T, Columns, clearing, false>(update, part);
  }
  updateAny<T, Columns>(update, part);
}

template <class T>
void updateAs(const ops::RowUpdate& update, const UpdatePart& part) {
  const Index width = part.lastColumn - part.firstColumn;
  const bool isDense = update.target.columnStride == 1 && update.source.columnStride == 1;
  if (width == 1) return updateBy<T, OneElement<T>>(update, part);
  if constexpr (thisIsa == Isa::Avx512) {
    if (isDense && width <= Vec<T>::lanes) return updateBy<T, OneVector<T>>(update, part);
  }
  if (!isDense || width < Vec<T>::lanes) return updateBy<T, ByElements<T>>(update, part);
  if (width <= 2 * Vec<T>::lanes) return updateBy<T, TwoVectors<T>>(update, part);
  updateBy<T, ByVectors<T>>(update, part);
}

void updateRows(const ops::RowUpdate& update, const UpdatePart& part) {
  if (update.type == ElementType::Float) return updateAs<float>(update, part);
  if (update.type == ElementType::Double) return updateAs<double>(update, part);
  updateAny<Half, ByElements<Half>>(update, part);
}

// Calls body(entries) for each sample, with the side that has sizes made that sample's row alone.
template <class T, class Body>
RK_INLINE void eachSample(ops::RowUpdate& update, ops::PickedRows& side, Index begin, Index end, const Body& body) {
  const ops::PickedRows samples = side;
  Index first = 0;
  for (Index sample = 0; sample < begin; ++sample) first += samples.sizes[sample];
  for (Index sample = begin; sample < end; first += samples.sizes[sample++]) {
    side = {.data = samples.data + sample * samples.rowStride * Index{sizeof(T)}};
    update.shiftSource = update.source.data;
    if (samples.sizes[sample] > 0) body(ops::EntryList{nullptr, first, first + samples.sizes[sample]});
  }
}

// `bare` promises values that all count, and neither decay nor state.
template <class T, bool bare>
[[gnu::noinline, gnu::flatten]] void updateSamplesAs(const ops::RowUpdate& given, Index begin, Index end) {
  ops::RowUpdate update = given;
  if constexpr (bare) {
    assumePresence(true, update.values);
    update.skipsZeros = false;
    update.decay = 0;
    update.state = nullptr;
  }
  const auto singly = [&](ops::EntryList entries) { updateEntries<T, OneElement<T>>(update, {entries, false, 0, 1}); };
  if (update.action == Action::Replace) {
    update.target.picks = nullptr;
    update.state = nullptr;
    return eachSample<T>(update, update.source, begin, end, singly);
  }
  update.action = Action::Add;
  if (update.source.sizes) {
    assumePresence(true, update.target.picks);
    return eachSample<T>(update, update.source, begin, end, singly);
  }
  assumePresence(true, update.source.picks);
  eachSample<T>(update, update.target, begin, end,
                [&](ops::EntryList run) { OneElement<T>::apply(update, run, 0, 1); });
}

void updateSamples(const ops::RowUpdate& update, Index begin, Index end) {
  const bool bare = update.values && !update.skipsZeros && update.decay == 0 && !update.state;
  if (update.type == ElementType::Float) {
    return (bare ? updateSamplesAs<float, true> : updateSamplesAs<float, false>)(update, begin, end);
  }
  (bare ? updateSamplesAs<double, true> : updateSamplesAs<double, false>)(update, begin, end);
}

void number(Index* samples, const Index* sizes, Index batch) {
  for (Index sample = 0; sample < batch; ++sample) {
    const Index size = sizes[sample];
#pragma omp simd
    for (Index i = 0; i < size; ++i) samples[i] = sample;
    samples += size;
  }
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class... None>
const SparseFunctions SparseKernels<isa, None...>::entry{RK_ISA::updateRows, RK_ISA::updateSamples, RK_ISA::number};
template struct SparseKernels<RK_ISA::thisIsa>;

}  // namespace rk::cpu
