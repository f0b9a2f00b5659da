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

// The start of a vector.
template <class T>
struct Part {
  Index length;

  RK_INLINE Vec<T> load(const T* from) const { return Vec<T>::load(from, length); }
  RK_INLINE void store(T* to, Vec<T> value) const { value.store(to, length); }
};

// The lines of a tile along one axis, whose positions lie `pitch` elements apart.
struct Lines {
  Index count;
  Index pitch;
  Index toStride;
  Index fromStride;
};

// One row of an AxisMap. Its first `held` terms stay in registers; only with the most may it have more.
template <class T, bool weighted, int held>
class RowSum {
 public:
  static constexpr int mostHeld = 3;

  RK_INLINE RowSum(const AxisMap::Term* terms, Index count, Index pitch) : terms_(terms), count_(count), pitch_(pitch) {
    unrolled<held>([&](auto t) __attribute__((always_inline)) {
      offset_[t] = terms[t].source * pitch;
      weight_[t] = T(terms[t].weight);
    });
  }

  template <class Access>
  RK_INLINE void vector(T* to, const T* from, const Access& access) const {
    const Index start[] = {0};
    vectors(to, from, start, access);
  }

  // Sums `length` neighbouring elements in every line.
  RK_INLINE void elements(T* to, const T* from, Index length, const Lines& lines) const {
    constexpr int lanes = Vec<T>::lanes;
    const Position<T, lanes> whole;
    const Index last = length - lanes;  // the last vectors may repeat some elements
    if (length == 1) {
      for (Index n = lines.count; n > 0; --n, to += lines.toStride, from += lines.fromStride) {
        vector(to, from, Position<T, 1>{});
      }
    } else if (length <= lanes) {
      for (Index n = lines.count; n > 0; --n, to += lines.toStride, from += lines.fromStride) {
        vector(to, from, Part<T>{length});
      }
    } else {
      for (Index n = lines.count; n > 0; --n, to += lines.toStride, from += lines.fromStride) {
        Index at = 0;
        for (; held == mostHeld && at + 2 * lanes < length; at += 4 * lanes) {  // long sums overlap one another
          vectors(to, from, {at, at + lanes, smaller(at + 2 * lanes, last), smaller(at + 3 * lanes, last)}, whole);
        }
        for (; at < last; at += lanes) vector(to + at, from + at, whole);
        if (at < length) vector(to + last, from + last, whole);
      }
    }
  }

 private:
  template <int n, class Access>
  RK_INLINE void vectors(T* to, const T* from, const Index (&place)[n], const Access& access) const {
    Vec<T> sum[n];
    const auto add = [&](Index offset, Vec<T> weight, bool first) __attribute__((always_inline)) {
      unrolled<n>([&](auto i) __attribute__((always_inline)) {
        const Vec<T> value = access.load(from + offset + place[i]);
        if (first) {
          sum[i] = weighted ? value * weight : value;
        } else {
          sum[i] = weighted ? mulAdd(value, weight, sum[i]) : sum[i] + value;
        }
      });
    };
    unrolled<held>([&](auto t) __attribute__((always_inline)) { add(offset_[t], weight_[t], t == 0); });
    for (Index t = held; held == mostHeld && t < count_; ++t)
      add(terms_[t].source * pitch_, T(terms_[t].weight), false);
    unrolled<n>([&](auto i) __attribute__((always_inline)) { access.store(to + place[i], held ? sum[i] : Vec<T>(0)); });
  }

  const AxisMap::Term* terms_;
  Index count_;
  Index pitch_;
  Index offset_[mostHeld];
  Vec<T> weight_[mostHeld];
};

template <class T, bool weighted, class Use>
RK_INLINE void withRow(const AxisMap& map, Index r, Index pitch, const Use& use) {
  const AxisMap::Term* terms = map.terms + map.rows[r].firstTerm;
  const Index count = map.rows[r].terms;
  if (count == 1) return use(RowSum<T, weighted, 1>(terms, count, pitch));
  if (count == 2) return use(RowSum<T, weighted, 2>(terms, count, pitch));
  if (count > 2) return use(RowSum<T, weighted, 3>(terms, count, pitch));
  use(RowSum<T, weighted, 0>(terms, count, pitch));
}

template <class T, bool weighted>
[[gnu::noinline]] void mapLines(const AxisMap map, int axis, const Tile& toTile, const Tile& fromTile) {
  constexpr int lanes = Vec<T>::lanes;
  Index count = 1;
  Index pitch = fromTile.lanes;
  for (int a = 0; a < ops::planeAxes; ++a) {
    if (a != axis) (a < axis ? count : pitch) *= fromTile.box.axis[a].size();
  }
  const Range rows = toTile.box.axis[axis];
  const Range sources = fromTile.box.axis[axis];
  const Lines lines{count, pitch, rows.size() * pitch, sources.size() * pitch};
  T* to = reinterpret_cast<T*>(toTile.data);
  const T* from = reinterpret_cast<const T*>(fromTile.data) - sources.begin * pitch;
  if (pitch == lanes && count == 1) {
    for (Index r = rows.begin; r < rows.end; ++r, to += lanes) {
      withRow<T, weighted>(map, r, lanes, [&](const auto& sum) __attribute__((always_inline)) {
        sum.vector(to, from, Position<T, lanes>{});
      });
    }
    return;
  }
  for (Index r = rows.begin, run = 0; r < rows.end; r += run, to += run * pitch) {
    run = smaller(map.rows[r].run, rows.end - r);
    withRow<T, weighted>(map, r, pitch, [&](const auto& sum) __attribute__((always_inline)) {
      sum.elements(to, from, run * pitch, lines);
    });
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
  bool uniform = true;
  double divisor = 1;
  for (int a = 0; a < ops::planeAxes; ++a) {
    const auto [begin, end] = box.axis[a];
    divisor *= factors[a][begin];
    for (Index i = begin + 1; i < end; ++i) uniform &= factors[a][i] == factors[a][begin];
  }
  if (uniform) {
    const Index count = box.count() * lanes;
#pragma omp simd
    for (Index i = 0; i < count; ++i) to[i] = from[i] / T(divisor);
    return;
  }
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
