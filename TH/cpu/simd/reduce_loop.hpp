// The loops behind every reduction. A kernel file includes this and lists its reducers:
//   template struct ReduceKernels<ops::ReducedTypes, 1, ops::Sum>;
#pragma once

#include "TH/cpu/reduce_kernel.hpp"
#include "TH/cpu/simd/map_loop.hpp"
#include "generic/ops/reducers.hpp"

namespace rk::cpu {
namespace RK_ISA {

// Not a constant, so that a multiply-add with it stays one.
inline double opaqueOne = 1;

template <class Reducer, class Inputs>
class ReduceLoops;

template <template <class> class R, class T, int... k>
class ReduceLoops<R<T>, std::integer_sequence<int, k...>> {
  using Reducer = R<T>;
  using Acc = typename Reducer::Acc;
  using V = Vec<Acc>;
  static constexpr int fields = Reducer::fields;
  using State = ops::State<V, fields>;
  // Widening floats keeps the adders busy, so their sum goes through the multipliers, with the same result.
  static constexpr bool addsByMultiplying = thisIsa == Isa::Avx2 && std::is_same_v<Reducer, ops::Sum<float>>;
  // Independent states hide the latency of merging.
  static constexpr int chains = addsByMultiplying ? 8 : fields <= vectorRegisters / 16 ? 4 : 2;
  // Rows merged for each visit to a column's state; few enough for the prefetcher to follow them all.
  static constexpr Index mostRowsAtOnce = 16;
  static constexpr Index cacheLineBytes = 64;
  // How many bytes ahead to prefetch, when following one row and when following several.
  static constexpr Index rowLookAhead = 2048;
  static constexpr Index columnLookAhead = 512;

  template <class Field>
  RK_INLINE static State build(const Field& field) {
    State state;
    unrolled<fields>([&](int f) { state[f] = field(f); });
    return state;
  }
  RK_INLINE static State identity(const Reducer& reducer) {
    return build([one = reducer.identity()](int f) { return V(one[f]); });
  }
  RK_INLINE static Acc* address(States states, int f, Index i) {
    return static_cast<Acc*>(states.data) + f * states.pitch + i;
  }
  RK_INLINE static State load(States states, Index i) {
    return build([&](int f) { return V::load(address(states, f, i)); });
  }
  RK_INLINE static void store(States states, Index i, const State& state) {
    unrolled<fields>([&](int f) { state[f].store(address(states, f, i)); });
  }

  // Asks for as much as one step of every chain reads.
  RK_INLINE static void prefetchStep(const T* from, Index bytesAhead) {
#pragma GCC unroll 4
    for (size_t offset = 0; offset < chains * V::lanes * sizeof(T); offset += cacheLineBytes) {
      __builtin_prefetch(reinterpret_cast<const char*>(from) + bytesAhead + offset);
    }
  }

  // One row of every input. An input that is constant along it is read from a few vectors of its value.
  struct Row {
    T repeated[sizeof...(k)][chains * V::lanes];
    const T* data[sizeof...(k)];
    Index columnMask[sizeof...(k)];

    RK_INLINE Row(const Piece& piece, Index row) { (start(piece, row, k), ...); }
    RK_INLINE void start(const Piece& piece, Index row, int input) {
      data[input] = static_cast<const T*>(piece.input[input]) + row * piece.rowStride[input];
      columnMask[input] = piece.advances[input] ? -1 : 0;
      if (piece.advances[input]) return;
      for (int i = 0; i < chains * V::lanes; i += Vec<T>::lanes) Vec<T>(*data[input]).store(repeated[input] + i);
      data[input] = repeated[input];
    }
    template <class... Width>
    RK_INLINE State lift(const Reducer& reducer, V position, Index column, int vector, Width... width) const {
      return liftValues(reducer, position,
                        loadAs<Acc>(data[k] + (column & columnMask[k]) + vector * V::lanes, width...)...);
    }
  };

  template <class... Values>
  RK_INLINE static State liftValues(const Reducer& reducer, [[maybe_unused]] V position, Values... values) {
    if constexpr (requires { reducer.liftAt(position, values...); }) {
      return reducer.liftAt(position, values...);
    } else {
      return reducer.lift(values...);
    }
  }

  RK_INLINE static State append(const Reducer& reducer, State earlier, State later) {
    if constexpr (addsByMultiplying) {
      return {mulAdd(later[0], V(opaqueOne), earlier[0])};
    } else if constexpr (requires { reducer.append(earlier, later); }) {
      return reducer.append(earlier, later);
    } else {
      return reducer.merge(earlier, later);
    }
  }

  template <int distance>
  RK_INLINE static State mergeLanes(const Reducer& reducer, State state) {
    if constexpr (distance == 0) {
      return state;
    } else {
      const State exchanged = build([&](int f) { return exchangeLanes<distance>(state[f]); });
      return mergeLanes<distance / 2>(reducer, reducer.merge(state, exchanged));
    }
  }

  template <int vectors, class... Width>
  RK_INLINE static void addColumnVectors(const Reducer& reducer, States states, const Piece& piece, Index firstRow,
                                         Index endRow, Index column, Width... width) {
    State state[vectors];
    unrolled<vectors>([&](int v) { state[v] = load(states, column + v * V::lanes); });
    for (Index row = firstRow; row < endRow; ++row) {
      if (vectors > 1)
        prefetchStep(static_cast<const T*>(piece.input[0]) + row * piece.rowStride[0] + column, columnLookAhead);
      V values[sizeof...(k)][vectors];
      unrolled<sizeof...(k)>([&](int input) {
        const T* data = static_cast<const T*>(piece.input[input]) + row * piece.rowStride[input];
        if (piece.advances[input]) {
          unrolled<vectors>([&](int v) { values[input][v] = loadAs<Acc>(data + column + v * V::lanes, width...); });
        } else {
          unrolled<vectors>([&](int v) { values[input][v] = V(*data); });
        }
      });
      const V position(Acc(piece.position + row));
      unrolled<vectors>(
          [&](int v) { state[v] = append(reducer, state[v], liftValues(reducer, position, values[k][v]...)); });
    }
    unrolled<vectors>([&](int v) { store(states, column + v * V::lanes, state[v]); });
  }

  static const Reducer& unpack(const void* reducer) { return *static_cast<const Reducer*>(reducer); }

 public:
  [[gnu::flatten]] static void clear(const void* reducer, States states, Index count) {
    for (Index i = 0; i < count; i += V::lanes) store(states, i, identity(unpack(reducer)));
  }

  [[gnu::flatten]] static void addWhole(const void* erased, States states, Index index, const Piece& piece) {
    const Reducer reducer = unpack(erased);
    const State none = identity(reducer);
    const Index columns = piece.columns;
    State chain[chains];
    unrolled<chains>([&](int c) { chain[c] = none; });
    for (Index r = 0; r < piece.rows; ++r) {
      const Row row(piece, r);
      V position = V::iota() + Acc(piece.position + r * columns);
      Index column = 0;
      const auto add = [&](int c) {
        chain[c] = append(reducer, chain[c], row.lift(reducer, position, column, c));
        position = position + Acc(V::lanes);
      };
      for (; column + chains * V::lanes <= columns; column += chains * V::lanes) {
        prefetchStep(row.data[0] + column, rowLookAhead);
        unrolled<chains>(add);
      }
      for (; column + V::lanes <= columns; column += V::lanes) add(0);
      if (column < columns) {
        const State last = row.lift(reducer, position, column, 0, columns - column);
        const auto valid = V::firstLanes(columns - column);
        chain[1] = append(reducer, chain[1], build([&](int f) { return select(valid, last[f], none[f]); }));
      }
    }
    unrolled<chains - 1>([&](int c) { chain[0] = reducer.merge(chain[0], chain[c + 1]); });
    const State before = build([&](int f) { return V(*address(states, f, index)); });
    const State after = reducer.merge(before, mergeLanes<V::lanes / 2>(reducer, chain[0]));
    unrolled<fields>([&](int f) { *address(states, f, index) = after[f][0]; });
  }

  [[gnu::flatten]] static void addColumns(const void* erased, States states, const Piece& given) {
    const Reducer reducer = unpack(erased);
    const Piece piece = given;  // a copy that the stores cannot alias
    // Rows a whole number of pages apart all compete for one set of the cache.
    const Index rowsAtOnce = piece.rowStride[0] * sizeof(T) % 4096 == 0 ? mostRowsAtOnce / 2 : mostRowsAtOnce;
    for (Index row = 0; row < piece.rows; row += rowsAtOnce) {
      const Index end = smaller(row + rowsAtOnce, piece.rows);
      Index column = 0;
      for (; column + chains * V::lanes <= piece.columns; column += chains * V::lanes) {
        addColumnVectors<chains>(reducer, states, piece, row, end, column);
      }
      for (; column + V::lanes <= piece.columns; column += V::lanes) {
        addColumnVectors<1>(reducer, states, piece, row, end, column);
      }
      if (column < piece.columns) addColumnVectors<1>(reducer, states, piece, row, end, column, piece.columns - column);
    }
  }

  [[gnu::flatten]] static void merge(const void* reducer, States states, States others, Index count) {
    for (Index i = 0; i < count; i += V::lanes)
      store(states, i, unpack(reducer).merge(load(states, i), load(others, i)));
  }

  [[gnu::flatten]] static void finish([[maybe_unused]] const void* reducer, [[maybe_unused]] States states,
                                      [[maybe_unused]] Index count, [[maybe_unused]] Index elementsEach) {
    if constexpr (requires(Reducer r, State state) { r.finish(state, V{}); }) {
      for (Index i = 0; i < count; i += V::lanes) {
        store(states, i, unpack(reducer).finish(load(states, i), V(Acc(elementsEach))));
      }
    }
  }

  static constexpr ReduceFunctions functions{clear, addWhole, addColumns, merge, finish};
};

template <class Types, int inputs, template <class> class... Reducers>
struct ReduceKernels {
  [[gnu::used]] static inline const void* const instances = Instances<ReduceKernelFor, Types, inputs, Reducers...>::all;
};

}  // namespace RK_ISA

template <Isa isa, class Reducer, int inputs>
const ReduceFunctions ReduceKernelFor<isa, Reducer, Count<inputs>>::entry =
    RK_ISA::ReduceLoops<Reducer, std::make_integer_sequence<int, inputs>>::functions;

}  // namespace rk::cpu
