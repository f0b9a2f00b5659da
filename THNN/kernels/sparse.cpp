#include "TH/cpu/simd/vec.hpp"
#include "THNN/cpu/sparse_kernel.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

using Action = ops::RowUpdate::Action;

// `Width` is WholeVector, or a number of elements.
template <class T, class Width>
struct VectorAccess {
  using Value = Vec<T>;
  static constexpr Index lanes = Vec<T>::lanes;
  Width width;

  RK_INLINE Value load(const T* from) const { return Value::load(from, width); }
  RK_INLINE void store(T* to, Value value) const { value.store(to, width); }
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
    return sumOfLanes(ops::updateColumns<T, 1>(update, run, column, VectorAccess<T, Index>{last - column}))[0];
  }
};

template <class T>
struct ByVectors {
  RK_INLINE static T apply(const ops::RowUpdate& update, ops::EntryList run, Index column, Index last) {
    constexpr Index lanes = Vec<T>::lanes;
    Vec<T> shift(0);
    for (; column + 4 * lanes <= last; column += 4 * lanes) {
      shift = shift + ops::updateColumns<T, 4>(update, run, column, VectorAccess<T, WholeVector>{});
    }
    for (; column < last; column += lanes) {
      const VectorAccess<T, Index> access{smaller(lanes, last - column)};
      shift = shift + ops::updateColumns<T, 1>(update, run, column, access);
    }
    return sumOfLanes(shift)[0];
  }
};

// What the compiler is told about an update, so that the commonest get loops without tests.
enum class Known { Nothing, SumsRuns, AddsSingly, ReplacesSingly };

template <class T, class Columns, Known known>
[[gnu::noinline]] void updateEntries(const ops::RowUpdate& given, const UpdatePart& givenPart) {
  ops::RowUpdate update = given;  // copies, which the stores cannot alias
  UpdatePart part = givenPart;
  if constexpr (known != Known::Nothing) {
    update.action = known == Known::ReplacesSingly ? Action::Replace : Action::Add;
    update.decay = 0;
    update.state.data = nullptr;
    part.inRuns = known == Known::SumsRuns;
  }
  if constexpr (known == Known::SumsRuns || known == Known::ReplacesSingly) part.entries.order = nullptr;
  if constexpr (std::is_same_v<Columns, ByVectors<T>>) update.target.columnStride = update.source.columnStride = 1;
  const ops::EntryList entries = part.entries;
  for (Index first = entries.first, last = 0; first < entries.last; first = last) {
    last = first + 1;
    if (part.inRuns) {
      const Index* picks = update.target.picks;
      while (last < entries.last && picks[entries[last]] == picks[entries[first]]) ++last;
    }
    const auto shift = Columns::apply(update, {entries.order, first, last}, part.firstColumn, part.lastColumn);
    if (update.state.data) ops::moveShift<T>(update, entries[first], shift);
  }
}

template <class T, class Columns>
void updateBy(const ops::RowUpdate& update, const UpdatePart& part) {
  if (update.decay == 0 && !update.state.data) {
    const bool adds = update.action == Action::Add;
    if (adds && !part.inRuns) return updateEntries<T, Columns, Known::AddsSingly>(update, part);
    if (adds && !part.entries.order) return updateEntries<T, Columns, Known::SumsRuns>(update, part);
    if (update.action == Action::Replace && !part.inRuns && !part.entries.order) {
      return updateEntries<T, Columns, Known::ReplacesSingly>(update, part);
    }
  }
  updateEntries<T, Columns, Known::Nothing>(update, part);
}

template <class T>
void updateAs(const ops::RowUpdate& update, const UpdatePart& part) {
  const Index width = part.lastColumn - part.firstColumn;
  const bool isDense = update.target.columnStride == 1 && update.source.columnStride == 1 &&
                       (!update.state.data || update.shiftSource.columnStride == 1);
  if (width == 1) return updateBy<T, OneElement<T>>(update, part);
  if (!isDense) return updateBy<T, ByElements<T>>(update, part);
  if (width <= Vec<T>::lanes) return updateBy<T, OneVector<T>>(update, part);
  updateBy<T, ByVectors<T>>(update, part);
}

void updateRows(const ops::RowUpdate& update, const UpdatePart& part) {
  if (update.type == ElementType::Float) return updateAs<float>(update, part);
  if (update.type == ElementType::Double) return updateAs<double>(update, part);
  updateEntries<Half, ByElements<Half>, Known::Nothing>(update, part);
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
const SparseFunctions SparseKernels<isa, None...>::entry{RK_ISA::updateRows, RK_ISA::number};
template struct SparseKernels<RK_ISA::thisIsa>;

}  // namespace rk::cpu
