#include "TH/cpu/gather_kernel.hpp"
#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

// Each of these updates one side of a transfer, for a vector or for one element.
struct Gather {
  static constexpr bool writesTable = false;
  template <class V>
  RK_INLINE V operator()(V /*listed*/, V entry) const {
    return entry;
  }
};

struct Scatter {
  static constexpr bool writesTable = true;
  template <class V>
  RK_INLINE V operator()(V listed, V /*entry*/) const {
    return listed;
  }
};

template <class C>
struct ScatterAdd {
  static constexpr bool writesTable = true;
  C scale;

  RK_INLINE Vec<C> operator()(Vec<C> listed, Vec<C> entry) const { return entry + listed * scale; }
  template <class T>
  RK_INLINE T operator()(T listed, T entry) const {
    return elementCast<T>(elementCast<C>(entry) + elementCast<C>(listed) * scale);
  }
};

template <class Op, class T>
RK_INLINE void moveElement(Op op, T& listed, T& entry) {
  (Op::writesTable ? entry : listed) = op(listed, entry);
}

template <class Op, class T>
RK_INLINE void moveRow(Op op, T* list, bool listAdvances, T* table, Index length) {
  if constexpr (std::is_same_v<T, Half>) {
    for (Index i = 0; i < length; ++i) moveElement(op, list[listAdvances ? i : 0], table[i]);
  } else {
    using V = Vec<T>;
    const auto move = [&](Index i, auto... part) {
      const V listed = listAdvances ? V::load(list + i, part...) : V(*list);
      op(listed, V::load(table + i, part...)).store((Op::writesTable ? table : list) + i, part...);
    };
    Index i = 0;
    for (; i + V::lanes <= length; i += V::lanes) move(i);
    if (i < length) move(i, length - i);
  }
}

template <class T, class Op>
[[gnu::flatten, gnu::noinline]] void moveTile(Op op, const TransferTile tile) {
  auto* list = reinterpret_cast<T*>(tile.list.data);
  auto* table = reinterpret_cast<T*>(tile.table.data);
  const auto* index = reinterpret_cast<const Index*>(tile.index.data);
  const auto rowAt = [&](Index place) { return table + (place - tile.base) * tile.table.rowStride; };
  if (movesRows(tile)) {
    constexpr Index lookAhead = 8;
    for (Index r = 0; r < tile.rows; ++r) {
      const Index coming = index[smaller(r + lookAhead, tile.rows - 1) * tile.index.rowStride];
      if ((coming & tile.ownerMask) == tile.owner) __builtin_prefetch(rowAt(coming));
      const Index place = index[r * tile.index.rowStride];
      if ((place & tile.ownerMask) != tile.owner) continue;
      moveRow(op, list + r * tile.list.rowStride, tile.list.columnStride != 0, rowAt(place), tile.columns);
    }
    return;
  }
  // Either order keeps each column's duplicates in sequence, so follow memory, unless that way is very short.
  const Block& leader = tile.list.rowStride != 0 || tile.list.columnStride != 0 ? tile.list : tile.table;
  const bool down = tile.columns < 4 || (tile.rows >= 4 && leader.rowStride <= leader.columnStride);
  const auto inner = [&](const Block& block) { return down ? block.rowStride : block.columnStride; };
  const auto outer = [&](const Block& block) { return down ? block.columnStride : block.rowStride; };
  const Index length = down ? tile.rows : tile.columns;
  const Index tableStep = down ? 0 : tile.table.columnStride;
  for (Index line = down ? tile.columns : tile.rows; line > 0; --line) {
#pragma GCC unroll 2
    for (Index i = 0; i < length; ++i) {
      moveElement(op, list[i * inner(tile.list)], rowAt(index[i * inner(tile.index)])[i * tableStep]);
    }
    list += outer(tile.list);
    index += outer(tile.index);
    if (down) table += tile.table.columnStride;
  }
}

template <class Op>
void moveWords(ElementType type, const TransferTile& tile) {
  visitType(type, [&]<class T>(T) { moveTile<SignedOfSize<sizeof(T)>>(Op{}, tile); });
}

void scatterAdd(ElementType type, const TransferTile& tile) {
  visitType(type, [&]<class T>(T) {
    using Added = std::conditional_t<isFloating<T>, T, SignedOfSize<sizeof(T)>>;
    moveTile<Added>(ScatterAdd<Compute<Added>>{elementCast<Compute<Added>>(tile.scale)}, tile);
  });
}

Index countSet(const unsigned char* mask, Index length, unsigned char& seen) {
  uint16_t count = 0;
  unsigned char bits = 0;
#pragma omp simd reduction(+ : count) reduction(| : bits)
  for (Index i = 0; i < length; ++i) {
    count += mask[i] != 0;
    bits |= mask[i];
  }
  seen |= bits;
  return count;
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class... None>
const TransferFunctions TransferKernels<isa, None...>::entry{
    RK_ISA::moveWords<RK_ISA::Gather>, RK_ISA::moveWords<RK_ISA::Scatter>, RK_ISA::scatterAdd, RK_ISA::countSet};
template struct TransferKernels<RK_ISA::thisIsa>;

}  // namespace rk::cpu
