// Window sums and resamplings are linear, and act on each axis alone. So each is a sparse matrix for every
// axis, applied one after another to a tile, and its backward pass is the same with the matrices transposed.
#include <vector>

#include "THNN/cpu/planes.hpp"
#include "THNN/cpu/tiling.hpp"

namespace rk::cpu {
namespace {

using ops::planeAxes;

class AxisMatrix {
 public:
  AxisMatrix() = default;

  // terms(o, add) calls add(input position, weight) for everything that output o is the sum of.
  template <class Axis, class Terms>
  AxisMatrix(const Axis& axis, Direction direction, const Terms& terms)
      : sources_(direction == Direction::Forward ? axis.input : axis.output),
        results_(direction == Direction::Forward ? axis.output : axis.input) {
    if (axis.isIdentity()) return;
    const auto each = [&](const auto& visit) {
      for (Index o = 0; o < axis.output; ++o) {
        terms(o, [&](Index i, double weight) {
          direction == Direction::Forward ? visit(rows_[o], {i, weight}) : visit(rows_[i], {o, weight});
        });
      }
    };
    rows_.resize(results_);
    each([](AxisMap::Row& row, AxisMap::Term) { ++row.terms; });
    Index total = 0;
    for (AxisMap::Row& row : rows_) row.firstTerm = std::exchange(total, total + std::exchange(row.terms, 0));
    terms_.resize(total);
    each([&](AxisMap::Row& row, AxisMap::Term term) {
      terms_[row.firstTerm + row.terms++] = term;
      weighted_ |= term.weight != 1;
    });
    findRuns();
  }

  bool isIdentity() const { return rows_.empty(); }
  Index sources() const { return sources_; }
  Index results() const { return results_; }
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

  Index sources_ = 1;
  Index results_ = 1;
  Index runs_ = 0;
  bool weighted_ = false;
  std::vector<AxisMap::Row> rows_;
  std::vector<AxisMap::Term> terms_;  // each row's in ascending order
};

struct Separable {
  Direction direction;
  AxisMatrix matrix[planeAxes] = {};
  const double* divisors[planeAxes] = {};  // of each output position, if there are any

  void apply(const View<Cpu>& result, const View<Cpu>& source) const {
    const DenseResult values(result);
    const Temp<Cpu> dense = contiguous(source, values.type);
    const TileKernels& kernels = tileKernels(values.type);
    const Index bytes = sizeOf(values.type);
    const Planes from{dense.data, bytes, {matrix[0].sources(), matrix[1].sources(), matrix[2].sources()}};
    const Planes to{values.data, bytes, {matrix[0].results(), matrix[1].results(), matrix[2].results()}};
    const Index planes = values.count() / (to.size[0] * to.size[1] * to.size[2]);
    const Steps steps = plan(values.count() < dense.count());
    const Index cost = 1 + matrix[0].termsPerResult() + matrix[1].termsPerResult() + matrix[2].termsPerResult();

    Tiling{planes, 1, lanesFor(planes, kernels.lanes), bytes, to.size, cost}.run(
        [&](int a, Range results) { return matrix[a].reach(results); },
        [&](const TileTask& task) {
          Tile tile = task.load(from, task.buffer(0));
          for (int s = 0; s < steps.count; ++s) {
            std::byte* spare = task.buffer((s + 1) % 2);
            Tile next = s + 1 == steps.count ? task.prepare(to, spare) : Tile{spare, tile.box, tile.lanes};
            if (const int a = steps.axis[s]; a == Steps::division) {
              kernels.divide(divisors, next, tile);
            } else {
              next.box.axis[a] = task.result.axis[a];
              kernels.mapAxis(matrix[a].map(), a, next, tile);
            }
            tile = next;
          }
          task.store(to, tile);
        });
    values.commit();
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
    if (divisors[0] && direction == Direction::Transposed) steps.axis[steps.count++] = Steps::division;
    for (int i = 0; i < planeAxes; ++i) {
      const int a = shrinks ? i : planeAxes - 1 - i;
      if (!matrix[a].isIdentity()) steps.axis[steps.count++] = a;
    }
    if (divisors[0] && direction == Direction::Forward) steps.axis[steps.count++] = Steps::division;
    return steps;
  }

  // Rows that are a few long runs, as padded ones are, fill vectors without being transposed.
  Index lanesFor(Index planes, Index lanes) const {
    const AxisMatrix& last = matrix[2];
    const Index width = larger(last.sources(), last.results());
    return (last.runs() + 1) * smaller(planes, lanes) > 2 * width ? lanes : 1;
  }
};

}  // namespace

void runWindowSum(Device, const ops::Window& window, Divisor divisor, Direction direction, const View<Cpu>& result,
                  const View<Cpu>& source) {
  Separable sums{direction};
  std::vector<double> divisors;
  if (divisor != Divisor::One) divisors.reserve(window.axis[0].output + window.axis[1].output + window.axis[2].output);
  for (int a = 0; a < planeAxes; ++a) {
    const ops::WindowAxis& axis = window.axis[a];
    sums.matrix[a] = AxisMatrix(axis, direction, [&](Index o, const auto& add) {
      const ops::Span span = axis.span(o);
      for (Index k = 0; k < span.count; ++k) add(span.first + k * axis.dilation, 1);
    });
    if (divisor == Divisor::One) continue;
    sums.divisors[a] = divisors.data() + divisors.size();
    for (Index o = 0; o < axis.output; ++o) divisors.push_back(axis.divisor(o, divisor == Divisor::PaddedElements));
  }
  sums.apply(result, source);
}

void runResample(Device, const ops::Resampling& resampling, Direction direction, const View<Cpu>& result,
                 const View<Cpu>& source) {
  Separable blends{direction};
  for (int a = 0; a < planeAxes; ++a) {
    const ops::ResampleAxis& axis = resampling.axis[a];
    blends.matrix[a] = AxisMatrix(axis, direction, [&](Index o, const auto& add) {
      const auto [position, fraction] = axis.source(o);
      add(position, 1.0 - fraction);
      if (fraction > 0) add(position + 1, fraction);
    });
  }
  blends.apply(result, source);
}

}  // namespace rk::cpu
