#include "TH/cpu/simd/vec.hpp"
#include "THNN/cpu/tile_kernels.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

// A position of a tile as a vector. A lone plane is repeated in every lane, which keeps its loops free of branches.
template <class T, int lanes>
struct Position {
  using Code = SignedOfSize<sizeof(T)>;

  RK_INLINE static Vec<T> load(const T* from) { return lanes == 1 ? Vec<T>(*from) : Vec<T>::load(from); }
  RK_INLINE static void store(T* to, Vec<T> value) {
    if constexpr (lanes == 1) {
      *to = value[0];
    } else {
      value.store(to);
    }
  }
  RK_INLINE static void storeIndex(Index* to, Vec<Code> code) {
    if constexpr (lanes == 1) {
      *to = code[0];
    } else {
      using Longs [[gnu::vector_size(lanes * sizeof(Index)), gnu::aligned(sizeof(Index))]] = Index;
      *reinterpret_cast<Longs*>(to) = __builtin_convertvector(code.raw, Longs);
    }
  }
};

template <class T, int lanes>
class Maxima {
 public:
  RK_INLINE Maxima(const MaxWindows& windows, const Tile& from) : windows_(windows), from_(from) {
    Index pitch = lanes;
    for (int a = ops::planeAxes - 1; a >= 0; pitch *= from.box.axis[a--].size()) {
      pitch_[a] = pitch;
      step_[a] = pitch * windows.dilation[a];
      codeStep_[a] = windows.dilation[a] * windows.form.perPosition[a] + windows.form.perTap[a];
    }
  }

  RK_INLINE void run(const Tile& to, Index* indices) const {
    T* values = reinterpret_cast<T*>(to.data);
    const Range* range = to.box.axis;
    for (Index z = range[0].begin; z < range[0].end; ++z) {
      for (Index y = range[1].begin; y < range[1].end; ++y) {
        const ops::Span spanZ = windows_.spans[0][z];
        const ops::Span spanY = windows_.spans[1][y];
        const Rows rows{reinterpret_cast<const T*>(from_.data) + offset(0, spanZ) + offset(1, spanY), spanZ.count,
                        spanY.count, windows_.form.origin + code(0, spanZ) + code(1, spanY)};
        const ops::Span* end = windows_.spans[2] + range[2].end;
        for (const ops::Span* x = windows_.spans[2] + range[2].begin; x < end;) {
          const auto take = [&](auto n) __attribute__((always_inline)) {
            pick<n>(rows, x, values, indices);
            x += n, values += n * lanes, indices += n * lanes;
          };
          const bool alike = end - x >= 4 && x[1].count == x->count && x[2].count == x->count && x[3].count == x->count;
          alike ? take(std::integral_constant<int, 4>{}) : take(std::integral_constant<int, 1>{});
        }
      }
    }
  }

 private:
  using Access = Position<T, lanes>;
  using Code = typename Access::Code;

  // What the windows of one output row have in common.
  struct Rows {
    const T* first;
    Index depth;
    Index height;
    Index code;
  };

  RK_INLINE Index offset(int a, ops::Span span) const { return (span.first - from_.box.axis[a].begin) * pitch_[a]; }
  RK_INLINE Index code(int a, ops::Span span) const {
    return span.first * windows_.form.perPosition[a] + span.skipped * windows_.form.perTap[a];
  }

  // n windows of one size at once. Going backwards with >= takes the first tie, minus infinity too, and never NaN.
  template <int n>
  RK_INLINE void pick(const Rows& rows, const ops::Span* x, T* values, Index* indices) const {
    const T* corner[n];
    Code base[n];
    Vec<T> best[n];
    Vec<T> chosen[n];
    unrolled<n>([&](auto i) __attribute__((always_inline)) {
      corner[i] = rows.first + offset(2, x[i]);
      base[i] = Code(rows.code + code(2, x[i]));
      best[i] = T(-__builtin_inf());
      chosen[i] = bitCast<T>(Vec<Code>(Code(windows_.form.none - base[i])));
    });
    const Index last = x->count - 1;
    const Vec<Code> back = Code(codeStep_[2]);
    for (Index z = rows.depth - 1; z >= 0; --z) {
      for (Index y = rows.height - 1; y >= 0; --y) {
        Vec<Code> tap = Code(z * codeStep_[0] + y * codeStep_[1] + last * codeStep_[2]);
        const Index row = z * step_[0] + y * step_[1];
        for (Index at = row + last * step_[2]; at >= row; at -= step_[2], tap = tap - back) {
          unrolled<n>([&](auto i) __attribute__((always_inline)) {
            const Vec<T> value = Access::load(corner[i] + at);
            const Mask<T> wins = value >= best[i];
            best[i] = select(wins, value, best[i]);
            chosen[i] = select(wins, bitCast<T>(tap), chosen[i]);
          });
        }
      }
    }
    unrolled<n>([&](auto i) __attribute__((always_inline)) {
      Access::store(values + i * lanes, best[i]);
      Access::storeIndex(indices + i * lanes, bitCast<Code>(chosen[i]) + base[i]);
    });
  }

  const MaxWindows windows_;  // copies, which the stores cannot alias
  const Tile from_;
  Index pitch_[ops::planeAxes];
  Index step_[ops::planeAxes];
  Index codeStep_[ops::planeAxes];
};

template <class T>
void maxima(const MaxWindows& windows, const Tile& to, Index* indices, const Tile& from) {
  if (from.lanes == 1) return Maxima<T, 1>(windows, from).run(to, indices);
  Maxima<T, Vec<T>::lanes>(windows, from).run(to, indices);
}

// One row of an AxisMap, whose source positions lie `pitch` elements apart.
template <class T, bool weighted>
struct RowSum {
  const AxisMap::Term* terms;
  Index count;
  Index pitch;

  // Gives store(i, sum) the sums of n vectors, which load(address) reads from `from` on.
  template <int n, class Load, class Store>
  RK_INLINE void vectors(const T* from, const Load& load, const Store& store) const {
    Vec<T> sum[n];
    unrolled<n>([&](auto i) __attribute__((always_inline)) {
      sum[i] = count > 0 ? load(from + terms->source * pitch + i * Vec<T>::lanes) : Vec<T>(0);
      if (weighted && count > 0) sum[i] = sum[i] * T(terms->weight);
    });
    for (Index t = 1; t < count; ++t) {
      unrolled<n>([&](auto i) __attribute__((always_inline)) {
        const Vec<T> value = load(from + terms[t].source * pitch + i * Vec<T>::lanes);
        sum[i] = weighted ? mulAdd(value, Vec<T>(T(terms[t].weight)), sum[i]) : sum[i] + value;
      });
    }
    unrolled<n>([&](auto i) __attribute__((always_inline)) { store(i, sum[i]); });
  }

  template <int lanes, int n = 1>
  RK_INLINE void positions(T* to, const T* from) const {
    using Access = Position<T, lanes>;
    vectors<n>(
        from, [](const T* at) __attribute__((always_inline)) { return Access::load(at); },
        [&](int i, Vec<T> sum) __attribute__((always_inline)) { Access::store(to + i * lanes, sum); });
  }

  RK_INLINE void elements(T* to, const T* from, Index length) const {
    constexpr int lanes = Vec<T>::lanes;
    if (length == 1) return positions<1>(to, from);
    if (length < lanes) {
      return vectors<1>(
          from, [&](const T* at) __attribute__((always_inline)) { return Vec<T>::load(at, length); },
          [&](int, Vec<T> sum) __attribute__((always_inline)) { sum.store(to, length); });
    }
    Index done = 0;
    for (; done + 4 * lanes <= length; done += 4 * lanes) positions<lanes, 4>(to + done, from + done);
    for (; done < length; done += lanes) {
      const Index at = smaller(done, length - lanes);  // the last vector repeats some elements
      positions<lanes>(to + at, from + at);
    }
  }
};

template <class T, bool weighted>
void mapLines(const AxisMap map, int axis, const Tile& toTile, const Tile& fromTile) {
  constexpr int lanes = Vec<T>::lanes;
  Index lines = 1;
  Index pitch = fromTile.lanes;
  for (int a = 0; a < ops::planeAxes; ++a) {
    if (a != axis) (a < axis ? lines : pitch) *= fromTile.box.axis[a].size();
  }
  const Range rows = toTile.box.axis[axis];
  const Range sources = fromTile.box.axis[axis];
  T* to = reinterpret_cast<T*>(toTile.data);
  const T* from = reinterpret_cast<const T*>(fromTile.data) - sources.begin * pitch;
  for (Index line = 0; line < lines; ++line, from += sources.size() * pitch) {
    if (pitch == lanes) {
      for (Index r = rows.begin; r < rows.end; ++r, to += lanes) {
        const RowSum<T, weighted> sum{map.terms + map.rows[r].firstTerm, map.rows[r].terms, lanes};
        sum.template positions<lanes>(to, from);
      }
      continue;
    }
    for (Index r = rows.begin, run = 0; r < rows.end; r += run, to += run * pitch) {
      run = smaller(map.rows[r].run, rows.end - r);
      RowSum<T, weighted>{map.terms + map.rows[r].firstTerm, map.rows[r].terms, pitch}.elements(to, from, run * pitch);
    }
  }
}

template <class T>
void mapAxis(const AxisMap& map, int axis, const Tile& to, const Tile& from) {
  map.weighted ? mapLines<T, true>(map, axis, to, from) : mapLines<T, false>(map, axis, to, from);
}

template <class T>
void divide(const double* const* factors, const Tile& toTile, const Tile& fromTile) {
  T* to = reinterpret_cast<T*>(toTile.data);
  const T* from = reinterpret_cast<const T*>(fromTile.data);
  const Box box = toTile.box;
  const Index lanes = toTile.lanes;
  const Index width = box.axis[2].size();
  const double* columns = factors[2] + box.axis[2].begin;
  for (Index z = box.axis[0].begin; z < box.axis[0].end; ++z) {
    for (Index y = box.axis[1].begin; y < box.axis[1].end; ++y, to += width * lanes, from += width * lanes) {
      const double row = factors[0][z] * factors[1][y];
      if (lanes == 1) {
#pragma omp simd
        for (Index x = 0; x < width; ++x) to[x] = from[x] / T(row * columns[x]);
      } else {
        for (Index x = 0; x < width; ++x) (Vec<T>::load(from + x * lanes) / T(row * columns[x])).store(to + x * lanes);
      }
    }
  }
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class T>
const TileKernels TileKernelsFor<isa, T>::entry{RK_ISA::Vec<T>::lanes, RK_ISA::maxima<T>, RK_ISA::mapAxis<T>,
                                                RK_ISA::divide<T>};
template struct TileKernelsFor<RK_ISA::thisIsa, float>;
template struct TileKernelsFor<RK_ISA::thisIsa, double>;

}  // namespace rk::cpu
