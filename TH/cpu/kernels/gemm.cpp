#include "TH/cpu/gemm/kernel.hpp"
#include "TH/cpu/simd/map_loop.hpp"
#include "TH/cpu/simd/transpose.hpp"
#include "generic/ops/blend.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

template <class T>
RK_INLINE const T* at(const std::byte* base, Index offset) {
  return reinterpret_cast<const T*>(base + offset);
}
template <class T>
RK_INLINE T* at(std::byte* base, Index offset) {
  return reinterpret_cast<T*>(base + offset);
}

// Whether a partial load or store costs no more than a whole one.
constexpr bool hasMaskedAccess = thisIsa == Isa::Avx512;

// Writes the sums, scaled and added to, one vector after another: the rows of a result may overlap.
template <class T, int rows, int vectors, class Width>
RK_INLINE void blend(const TileJob& job, Index row, const Segment* given, const Vec<T> (&sum)[rows][vectors],
                     const Width& widthOf) {
  using V = Vec<T>;
  // Copies, which the stores cannot alias.
  const V alpha = job.alpha.as<T>();
  const V beta = job.beta.as<T>();
  std::byte* const result = job.result;
  const std::byte* const addend = job.addend;
  const Index* const resultRow = job.resultRow + row;
  const Index* const addendRow = job.addendRow + row;
  Segment segment[vectors];
  unrolled<vectors>([&](auto v) { segment[v] = given[v]; });

  const auto store = [&](const auto& value) {
    unrolled<rows>([&](auto r) {
      std::byte* to = result + resultRow[r];
      const std::byte* from = addend + addendRow[r];
      unrolled<vectors>([&](auto v) {
        const auto width = widthOf(segment[v]);
        value(sum[r][v], at<T>(from, segment[v].addend), width).store(at<T>(to, segment[v].result), width);
      });
    });
  };
  if (!addend) {
    store([&](V x, const T*, auto) { return x * alpha; });
  } else if (job.addendAdvances) {
    store([&](V x, const T* added, auto width) { return mulAdd(V::load(added, width), beta, x * alpha); });
  } else {
    store([&](V x, const T* added, auto) { return mulAdd(V(*added), beta, x * alpha); });
  }
}

template <class T>
[[gnu::noinline, gnu::flatten]] void blendRagged(const TileJob& job, Index row, int rows, const Segment* segment,
                                                 int vectors, const Vec<T>* sums) {
  for (int r = 0; r < rows; ++r) {
    for (int v = 0; v < vectors; ++v) {
      const Vec<T> one[1][1] = {{*sums++}};
      blend(job, row + r, segment + v, one, [](const Segment& s) { return s.width; });
    }
  }
}

template <class T, int rows, int vectors>
[[gnu::flatten]] void multiplyTile(const TileJob& job, Index row, const Segment* segment) {
  using V = Vec<T>;
  const std::byte* a[rows];
  const std::byte* b[vectors];
  V sum[rows][vectors];
  bool whole = true;
  unrolled<vectors>([&](auto v) {
    b[v] = segment[v].b;
    whole &= segment[v].width == V::lanes;
  });
  unrolled<rows>([&](auto r) {
    a[r] = job.a + job.aRow[row + r];
    unrolled<vectors>([&](auto v) {
      sum[r][v] = T(0);
      __builtin_prefetch(job.result + job.resultRow[row + r] + segment[v].result, 1);
    });
  });

  const Index* aEnd = job.aDepth + job.depth;
  const Index* bEnd = job.bDepth + job.depth;
  Index k = -job.depth;
  do {
    V column[vectors];
    unrolled<vectors>([&](auto v) { column[v] = V::load(at<T>(b[v], bEnd[k])); });
    const Index offset = aEnd[k];
    unrolled<rows>([&](auto r) {
      const V value = *at<T>(a[r], offset);
      unrolled<vectors>([&](auto v) { sum[r][v] = mulAdd(value, column[v], sum[r][v]); });
    });
  } while (++k != 0);

  if constexpr (hasMaskedAccess) return blend(job, row, segment, sum, [](const Segment& s) { return s.width; });
  if (whole) return blend(job, row, segment, sum, [](const Segment&) { return WholeVector{}; });
  V spilled[rows * vectors];
  unrolled<rows>([&](auto r) { unrolled<vectors>([&](auto v) { spilled[r * vectors + v] = sum[r][v]; }); });
  blendRagged(job, row, rows, segment, vectors, spilled);
}

using TileFunction = void (*)(const TileJob&, Index, const Segment*);

// Integers are rare enough to make do with tiles of one row.
template <class T>
constexpr int mostRows = isFloating<T> ? tileRows(1) : 1;

template <class T>
struct Tiles {
  TileFunction of[mostTileVectors][mostRows<T>] = {};

  template <int... i>
  constexpr Tiles(std::integer_sequence<int, i...>) {
    (add<i % mostRows<T> + 1, i / mostRows<T> + 1>(), ...);
  }
  template <int rows, int vectors>
  constexpr void add() {
    if constexpr (rows <= tileRows(vectors) && tileFits(rows, vectors, vectorRegisters)) {
      of[vectors - 1][rows - 1] = multiplyTile<T, rows, vectors>;
    }
  }
};

template <class T>
void multiply(const TileJob& job) {
  static constexpr Tiles<T> tiles(std::make_integer_sequence<int, mostTileVectors * mostRows<T>>{});
  const Index step = smaller(tileRows(job.tileVectors), mostRows<T>);
  for (Index row = 0, rows = 0; row < job.rows; row += rows) {
    // The last two tiles share what is left, since one of a row or two would wait on its own sums.
    const Index left = job.rows - row;
    rows = left <= step ? left : left < 2 * step ? (left + 1) / 2 : step;
    for (Index s = 0; s < job.segments; s += job.tileVectors) {
      tiles.of[smaller(job.tileVectors, job.segments - s) - 1][rows - 1](job, row, job.segment + s);
    }
  }
}

template <class T, int rows, int columns>
[[gnu::flatten]] void dotTile(const DotJob& job, Index row, const Segment* segment) {
  using V = Vec<T>;
  V sum[rows][columns];
  const std::byte* a[rows];
  unrolled<rows>([&](auto r) {
    a[r] = job.a + job.aRow[smaller(row + r, job.rows - 1)];
    unrolled<columns>([&](auto c) { sum[r][c] = T(0); });
  });
  for (Index k = 0; k < job.depth; ++k) {
    const auto add = [&](Index i, auto width) {
      V column[columns];
      unrolled<columns>([&](auto c) { column[c] = V::load(at<T>(segment[c].b, job.bDepth[k]) + i, width); });
      unrolled<rows>([&](auto r) {
        const V value = V::load(at<T>(a[r], job.aDepth[k]) + i, width);
        unrolled<columns>([&](auto c) { sum[r][c] = mulAdd(value, column[c], sum[r][c]); });
      });
    };
    Index i = 0;
    for (; i + V::lanes <= job.run; i += V::lanes) add(i, WholeVector{});
    if (i < job.run) add(i, job.run - i);
  }
  T total[rows][columns];
  unrolled<rows>([&](auto r) { unrolled<columns>([&](auto c) { total[r][c] = sumOfLanes(sum[r][c])[0]; }); });
  for (Index r = 0; r < smaller(rows, job.rows - row); ++r) {
    for (int c = 0; c < columns; ++c) {
      T value = total[r][c] * job.alpha.as<T>();
      if (job.addend) value += *at<T>(job.addend, job.addendRow[row + r] + segment[c].addend) * job.beta.as<T>();
      *at<T>(job.result, job.resultRow[row + r] + segment[c].result) = value;
    }
  }
}

template <class T>
void multiplyByDots(const DotJob& job) {
  constexpr int rows = 4;
  constexpr int columns = !isFloating<T> ? 1 : vectorRegisters / 8;
  for (Index row = 0; row < job.rows; row += rows) {
    Index s = 0;
    for (; s + columns <= job.segments; s += columns) dotTile<T, rows, columns>(job, row, job.segment + s);
    for (; s < job.segments; ++s) dotTile<T, rows, 1>(job, row, job.segment + s);
  }
}

// Calls body(first, count) on neighbouring entries, at most `longest` at a time.
template <class Body>
RK_INLINE void forEachRun(const Offsets& offsets, Index longest, const Body& body) {
  for (Index i = 0, left = offsets.firstRun, count = 0; i < offsets.count; i += count) {
    count = smaller(smaller(left, longest), offsets.count - i);
    body(i, count);
    left = left == count ? offsets.run : left - count;
  }
}

// Whether whole runs of the lines are long enough to be worth transposing.
template <class T>
RK_INLINE bool transposes(const Offsets& lines, const Offsets& lanes) {
  return lanes.firstRun < lanes.count && lines.run > lanes.run &&
         smaller(lines.run, lines.count) * lanes.count > 2 * Vec<T>::lanes;
}

template <class T>
[[gnu::flatten]] void pack(std::byte* packed, Index pitch, const std::byte* source, Offsets lines, Offsets lanes) {
  using V = Vec<T>;
  if (lanes.firstRun >= lanes.count) {
    source += lanes.at[0];
    for (Index i = 0; i < lines.count; ++i)
      V::load(at<T>(source, lines.at[i]), lanes.count).store(at<T>(packed, i * pitch));
  } else if (transposes<T>(lines, lanes)) {
    forEachRun(lines, V::lanes, [&](Index first, Index count) __attribute__((always_inline)) {
      const std::byte* corner = source + lines.at[first];
      transposeSquare<T>(
          lanes.count, count, [&](int j, auto width) { return V::load(at<T>(corner, lanes.at[j]), width); },
          [&](int i, V line, auto) { line.store(at<T>(packed, (first + i) * pitch)); });
    });
  } else {
    for (Index i = 0; lanes.count < V::lanes && i < lines.count; ++i) V(0).store(at<T>(packed, i * pitch));
    forEachRun(lanes, V::lanes, [&](Index first, Index count) {
      const std::byte* from = source + lanes.at[first];
      T* to = at<T>(packed, 0) + first;
      const Index step = pitch / Index{sizeof(T)};
      if (count == 1) {
        for (Index i = 0; i < lines.count; ++i) to[i * step] = *at<T>(from, lines.at[i]);
      } else {
        for (Index i = 0; i < lines.count; ++i) V::load(at<T>(from, lines.at[i]), count).store(to + i * step, count);
      }
    });
  }
}

[[gnu::flatten]] void packPanels(std::byte* packed, const std::byte* source, const Index* lines, Index depth,
                                 Index panels, int vectors) {
  using V = Vec<float>;
  constexpr Index linesAtOnce = 8;
  const Index pitch = Index{vectors} * vectorBytes;
  for (Index first = 0; first < depth; first += linesAtOnce) {
    for (Index panel = 0; panel < panels; ++panel) {
      for (Index k = first; k < smaller(first + linesAtOnce, depth); ++k) {
        const std::byte* from = source + lines[k] + panel * pitch;
        const std::byte* later = source + lines[smaller(k + linesAtOnce, depth - 1)] + panel * pitch;
        std::byte* to = packed + (panel * depth + k) * pitch;
        for (Index i = 0; i < pitch; i += vectorBytes) {
          __builtin_prefetch(later + i, 0, 2);
          V::load(at<float>(from, i)).store(at<float>(to, i));
        }
      }
    }
  }
}

template <class T>
[[gnu::flatten]] void unpack(const std::byte* packed, Index pitch, std::byte* target, Offsets lines, Offsets lanes,
                             Factor factor) {
  using V = Vec<T>;
  const T beta = factor.as<T>();
  const auto put = [beta](T* to, V values, auto width) __attribute__((always_inline)) {
    (beta == 0 ? values : values + V::load(to, width) * beta).store(to, width);
  };
  if (transposes<T>(lines, lanes)) {
    return forEachRun(lines, V::lanes, [&](Index first, Index count) __attribute__((always_inline)) {
      std::byte* corner = target + lines.at[first];
      transposeSquare<T>(
          count, lanes.count, [&](int i, auto) { return V::load(at<T>(packed, (first + i) * pitch)); },
          [&](int j, V column, auto width) { put(at<T>(corner, lanes.at[j]), column, width); });
    });
  }
  forEachRun(lanes, V::lanes, [&](Index first, Index count) {
    std::byte* to = target + lanes.at[first];
    for (Index i = 0; i < lines.count; ++i) {
      const T* from = at<T>(packed, i * pitch) + first;
      T* element = at<T>(to, lines.at[i]);
      if (count > 1) {
        put(element, V::load(from, count), count);
      } else {
        *element = beta == 0 ? *from : *from + *element * beta;
      }
    }
  });
}

template <class T>
constexpr GemmKernels kernels{vectorBytes, vectorRegisters, multiply<T>, multiplyByDots<T>,
                              pack<T>,     packPanels,      unpack<T>};

}  // namespace

template struct MapKernels<TypeList<long, float, double>, 4, ops::WeightedSum>;

}  // namespace RK_ISA

template <Isa isa, class... T>
const GemmKernels GemmKernelsFor<isa, T...>::entry = RK_ISA::kernels<T...>;
template struct GemmKernelsFor<RK_ISA::thisIsa, float>;
template struct GemmKernelsFor<RK_ISA::thisIsa, double>;
template struct GemmKernelsFor<RK_ISA::thisIsa, long>;

}  // namespace rk::cpu
