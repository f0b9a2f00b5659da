// Window sums and resamplings on the CPU: the matrices of the axes are applied one after another to a tile.
#include <algorithm>
#include <cstring>
#include <vector>

#include "TH/cpu/movement.hpp"
#include "THNN/cpu/planes.hpp"
#include "THNN/cpu/tiling.hpp"
#include "generic/engines/axis_terms.hpp"

namespace rk::cpu {
namespace {

using ops::planeAxes;

// Of taking one vector into the lanes and out again, relative to summing one run of one row.
// Below 512 bits, a short run's partial store is slow.
constexpr Index transposingCost(Index vectorBytes) { return vectorBytes == 64 ? 5 : 2; }

class AxisMatrix {
 public:
  explicit AxisMatrix(Index identitySize = 1) : sources_(identitySize), results_(identitySize) {}

  template <class Axis>
  AxisMatrix(const Axis& axis, Direction direction)
      : sources_(direction == Direction::Forward ? axis.input : axis.output),
        results_(direction == Direction::Forward ? axis.output : axis.input) {
    if (axis.isIdentity()) return;
    rows_ = tabulate(axis, direction, terms_, AxisMap::Row{});
    weighted_ = std::ranges::any_of(terms_, [](AxisMap::Term term) { return term.weight != 1; });
    findRuns();
  }

  bool isIdentity() const { return rows_.empty(); }
  Index sources() const { return sources_; }
  Index results() const { return results_; }
  Index widest() const { return larger(sources_, results_); }
  Index runs() const { return runs_; }
  Index termsPerResult() const { return ceilDiv(Index(terms_.size()), results_); }
  AxisMap map() const { return {rows_.data(), terms_.data(), weighted_}; }

  Range reach(Range results) const {
    if (isIdentity()) return results;
    Range hull{sources_, 0};
    for (const AxisMap::Row& row : std::span(rows_).subspan(results.begin, results.size())) {
      if (row.terms == 0) continue;
      hull.begin = smaller(hull.begin, terms_[row.firstTerm].source);
      hull.end = larger(hull.end, terms_[row.firstTerm + row.terms - 1].source + 1);
    }
    return hull;
  }

 private:
  void findRuns() {
    const auto follows = [&](const AxisMap::Row& row, const AxisMap::Row& next) {
      const AxisMap::Term* terms = terms_.data() + row.firstTerm;
      return row.terms == next.terms && std::equal(terms, terms + row.terms, terms + row.terms, [](auto a, auto b) {
               return a.source + 1 == b.source && a.weight == b.weight;
             });
    };
    for (Index r = results_ - 1; r >= 0; --r) {
      rows_[r].run = r + 1 < results_ && follows(rows_[r], rows_[r + 1]) ? rows_[r + 1].run + 1 : 1;
      runs_ += rows_[r].run == 1;
    }
  }

  Index sources_;
  Index results_;
  Index runs_ = 0;
  bool weighted_ = false;
  std::vector<AxisMap::Row> rows_;
  std::vector<AxisMap::Term> terms_;  // each row's in ascending order
};

class Separable {
 public:
  Separable(Direction direction, const View<Cpu>& result, const View<Cpu>& source)
      : direction_(direction),
        result_(result),
        source_(contiguous(source, result_.type)),
        kernels_(tileKernels(result_.type)),
        bytes_(sizeOf(result_.type)) {}

  AxisMatrix matrix[planeAxes];
  std::vector<double> divisors[planeAxes];  // of each output position, or none

  void run() {
    Index planes = result_.count() / (matrix[0].results() * matrix[1].results() * matrix[2].results());
    const Index lanes = lanesFor(planes);
    if (matrix[0].isIdentity() && matrix[0].results() == 1) {
      const Index stacked = planesToStack(planes, lanes, matrix[1].widest() * matrix[2].widest() * bytes_);
      matrix[0] = AxisMatrix(stacked);
      if (!divisors[0].empty()) divisors[0].resize(stacked, divisors[0][0]);
      planes /= stacked;
    }
    const Planes from{source_.data, bytes_, {matrix[0].sources(), matrix[1].sources(), matrix[2].sources()}};
    const Planes to{result_.data, bytes_, {matrix[0].results(), matrix[1].results(), matrix[2].results()}};
    const Steps steps = plan(result_.count() < source_.count());
    const Index cost = 1 + matrix[0].termsPerResult() + matrix[1].termsPerResult() + matrix[2].termsPerResult();
    Tiling{planes, 1, lanes, bytes_, to.size, cost}.run([&](int a, Range results) { return matrix[a].reach(results); },
                                                        [&](const TileTask& task) { apply(steps, task, to, from); });
    result_.commit();
  }

 private:
  struct Steps {
    static constexpr int division = -1;
    int axis[planeAxes + 1];
    int count = 0;
  };

  // The last axis costs the most for each element, so it is mapped while the tile is at its smallest.
  Steps plan(bool shrinks) const {
    Steps steps;
    const bool divides = !divisors[0].empty();
    if (divides && direction_ == Direction::Transposed) steps.axis[steps.count++] = Steps::division;
    for (int i = 0; i < planeAxes; ++i) {
      const int a = shrinks ? i : planeAxes - 1 - i;
      if (!matrix[a].isIdentity()) steps.axis[steps.count++] = a;
    }
    if (divides && direction_ == Direction::Forward) steps.axis[steps.count++] = Steps::division;
    return steps;
  }

  // Whether the last axis is mapped faster with that many lines in the lanes. It is not if it is a few long
  // runs, as a padded row is.
  bool repaysTransposing(Index lines) const {
    return (matrix[2].runs() + 1) * smaller(lines, kernels_.lanes) >
           transposingCost(kernels_.lanes * bytes_) * matrix[2].widest();
  }

  // Rows that fill several vectors stay as they are, and are transposed only for the last axis.
  Index lanesFor(Index planes) const {
    const bool narrow = matrix[2].widest() < 4 * kernels_.lanes;
    return narrow && planes > kernels_.lanes / 2 && repaysTransposing(planes) ? kernels_.lanes : 1;
  }

  void apply(const Steps& steps, const TileTask& task, const Planes& to, const Planes& from) const {
    const double* factors[] = {divisors[0].data(), divisors[1].data(), divisors[2].data()};
    Tile tile = task.load(from, task.buffer(0));
    for (int s = 0; s < steps.count; ++s) {
      std::byte* spare = task.buffer((s + 1) % 2);
      Tile next = s + 1 == steps.count ? task.prepare(to, spare) : Tile{spare, tile.box, tile.lanes};
      if (const int a = steps.axis[s]; a == Steps::division) {
        kernels_.divide(factors, next, tile);
      } else {
        next.box.axis[a] = task.result.axis[a];
        a == 2 && tile.lanes == 1 ? mapRows(next, tile) : kernels_.mapAxis(matrix[a].map(), a, next, tile);
      }
      tile = next;
    }
    task.store(to, tile);
  }

  // Maps the last axis of one plane, with a row in each lane.
  void mapRows(const Tile& to, const Tile& from) const {
    const Index rows = from.box.axis[0].size() * from.box.axis[1].size();
    const Index lanes = kernels_.lanes;
    if (rows <= lanes / 4 || !repaysTransposing(rows)) return kernels_.mapAxis(matrix[2].map(), 2, to, from);
    const Index before = from.box.axis[2].size();
    const Index after = to.box.axis[2].size();
    const Scratch<Cpu> memory({}, (before + after) * lanes * bytes_);
    const Tile sources{memory.get(), {{{0, 1}, {0, 1}, from.box.axis[2]}}, lanes};
    const Tile results{memory.get() + before * lanes * bytes_, {{{0, 1}, {0, 1}, to.box.axis[2]}}, lanes};
    if (rows < lanes) std::memset(sources.data, 0, before * lanes * bytes_);
    for (Index row = 0; row < rows; row += lanes) {
      const Index count = smaller(lanes, rows - row);
      movement().copyBlock(bytes_, {sources.data, 1, lanes}, {from.data + row * before * bytes_, before, 1}, count,
                           before);
      kernels_.mapAxis(matrix[2].map(), 2, results, sources);
      movement().copyBlock(bytes_, {to.data + row * after * bytes_, after, 1}, {results.data, 1, lanes}, count, after);
    }
  }

  Direction direction_;
  DenseResult result_;
  Temp<Cpu> source_;
  const TileKernels& kernels_;
  Index bytes_;
};

}  // namespace

void runWindowSum(Device, const ops::Window& window, Divisor divisor, Direction direction, const View<Cpu>& result,
                  const View<Cpu>& source) {
  Separable sums(direction, result, source);
  for (int a = 0; a < planeAxes; ++a) {
    const ops::WindowAxis& axis = window.axis[a];
    sums.matrix[a] = AxisMatrix(axis, direction);
    if (divisor == Divisor::One) continue;
    sums.divisors[a].resize(axis.output);
    for (Index o = 0; o < axis.output; ++o) sums.divisors[a][o] = axis.divisor(o, divisor == Divisor::PaddedElements);
  }
  sums.run();
}

void runResample(Device, const ops::Resampling& resampling, Direction direction, const View<Cpu>& result,
                 const View<Cpu>& source) {
  Separable blends(direction, result, source);
  for (int a = 0; a < planeAxes; ++a) blends.matrix[a] = AxisMatrix(resampling.axis[a], direction);
  blends.run();
}

}  // namespace rk::cpu
