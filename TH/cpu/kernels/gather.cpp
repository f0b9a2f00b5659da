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

// The tile's operands as typed pointers.
template <class T>
struct Typed {
  const TransferTile tile;  // a copy that the stores cannot alias
  T* list = reinterpret_cast<T*>(tile.list.data);
  T* table = reinterpret_cast<T*>(tile.table.data) - tile.base * tile.table.rowStride;
  const Index* index = reinterpret_cast<const Index*>(tile.index.data);

  RK_INLINE T* listRow(Index r) const { return list + r * tile.list.rowStride; }
  RK_INLINE Index placeOf(Index r) const { return index[r * tile.index.rowStride]; }
  RK_INLINE T* tableRow(Index r) const { return table + placeOf(r) * tile.table.rowStride; }
};

// Rows are listed a batch at a time, so that skipping another thread's costs no mispredicted branch.
template <class T, class Op>
RK_INLINE void moveRows(Op op, const Typed<T> at) {
  constexpr Index batch = 256;
  constexpr Index lookAhead = 6;
  constexpr Index cacheLine = 64 / sizeof(T);
  const TransferTile& tile = at.tile;
  const Index prefetched = smaller(tile.columns, (Op::writesTable ? 8 : 2) * cacheLine);
  for (Index first = 0; first < tile.rows; first += batch) {
    Index owned[batch];
    Index count = 0;
    for (Index r = first; r < smaller(first + batch, tile.rows); ++r) {
      owned[count] = r;
      count += (at.placeOf(r) & tile.ownerMask) == tile.owner;
    }
    for (Index i = 0; i < count; ++i) {
      const Index coming = owned[smaller(i + lookAhead, count - 1)];
      for (Index c = 0; c < prefetched; c += cacheLine) {
        __builtin_prefetch(at.tableRow(coming) + c);
        if (tile.ownerMask != 0) __builtin_prefetch(at.listRow(coming) + c);
      }
      moveRow(op, at.listRow(owned[i]), tile.list.columnStride != 0, at.tableRow(owned[i]), tile.columns);
    }
  }
}

// Either order keeps each column's duplicates in sequence, so this follows memory, unless that way is very short.
template <class T, class Op>
RK_INLINE void moveElements(Op op, Typed<T> at) {
  const TransferTile& tile = at.tile;
  const Block& leader = tile.list.rowStride != 0 || tile.list.columnStride != 0 ? tile.list : tile.table;
  const bool down = tile.columns < 4 || (tile.rows >= 4 && leader.rowStride <= leader.columnStride);
  const auto inner = [&](const Block& block) { return down ? block.rowStride : block.columnStride; };
  const auto outer = [&](const Block& block) { return down ? block.columnStride : block.rowStride; };
  const Index length = down ? tile.rows : tile.columns;
  const auto moveLine = [&](Index listStep, Index indexStep, Index rowStep, Index columnStep) {
#pragma GCC unroll 4
    for (Index i = 0; i < length; ++i) {
      moveElement(op, at.list[i * listStep], at.table[at.index[i * indexStep] * rowStep + i * columnStep]);
    }
  };
  const bool isDense = down && tile.list.rowStride == 1 && tile.index.rowStride == 1 && tile.table.rowStride == 1;
  for (Index line = down ? tile.columns : tile.rows; line > 0; --line) {
    if (isDense) {
      moveLine(1, 1, 1, 0);
    } else {
      moveLine(inner(tile.list), inner(tile.index), tile.table.rowStride, down ? 0 : tile.table.columnStride);
    }
    at.list += outer(tile.list);
    at.index += outer(tile.index);
    if (down) at.table += tile.table.columnStride;
  }
}

template <class T, class Op>
[[gnu::flatten, gnu::noinline]] void moveTile(Op op, const TransferTile& tile) {
  if (movesRows(tile)) return moveRows(op, Typed<T>{tile});
  moveElements(op, Typed<T>{tile});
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
