// Tries each way round and each treatment of the operands against a rough model of a core that does
// two vector multiply-adds and two vector loads a cycle.
#include "TH/cpu/gemm/plan.hpp"

#include <algorithm>
#include <cstdlib>

namespace rk::cpu {
namespace {

using enum Contraction::Role;
using Group = Contraction::Group;

constexpr Index firstLevelBytes = 32 << 10;
constexpr double multiplyAddLatency = 4;
constexpr double cyclesPerCopiedVector = 3;
constexpr double cyclesPerTransposedVector = 7;
constexpr double cyclesPerLoneElement = 1.5;
constexpr Index mostDotColumns = 8;

Index balanced(Index total, Index most) { return total <= most ? total : ceilDiv(total, ceilDiv(total, most)); }

class Planner {
 public:
  Planner(const Contraction& contraction, const GemmKernels& kernels)
      : depth_(contraction.depth),
        k_(depth_.count()),
        kernels_(kernels),
        width_(sizeOf(contraction.type)),
        lanes_(kernels.vectorBytes / width_) {
    best_.cycles = -1;
  }

  void consider(GemmPlan plan) {
    const Index n = plan.columns->count();
    const Index resultRun = plan.columns->contiguousRun(Result);
    const Index bRun = plan.columns->contiguousRun(plan.b);
    const Index dotRun = smaller(depth_.contiguousRun(A), depth_.contiguousRun(B));
    if (n <= mostDotColumns && dotRun > 1) keep(byDots(plan, dotRun));

    const auto tryRun = [&](Index run, bool packsB) {
      plan.columnRun = run;
      plan.packsB = packsB;
      plan.buffersResult = resultRun % run != 0;
      keep(byTiles(plan));
    };
    tryRun(n, bRun < n);
    if (bRun == n && k_ * n * width_ > firstLevelBytes) tryRun(n, true);
    if (resultRun > 1 && resultRun < n) tryRun(resultRun, true);
    if (bRun > 1 && bRun < n) tryRun(resultRun > 1 ? smaller(bRun, resultRun) : bRun, false);
  }

  const GemmPlan& best() const { return best_; }

 private:
  void keep(const GemmPlan& plan) {
    if (best_.cycles < 0 || plan.cycles < best_.cycles) best_ = plan;
  }

  // For packing one element, when its lanes and its lines have runs of these lengths.
  double moveCycles(Index laneRun, Index lineRun) const {
    const double copied = cyclesPerCopiedVector / double(smaller(laneRun, lanes_));
    const double transposed = cyclesPerTransposedVector / double(smaller(lineRun, lanes_));
    return std::min({copied, transposed, cyclesPerLoneElement});
  }

  GemmPlan byDots(GemmPlan plan, Index run) const {
    const auto m = double(roundUp(plan.rows->count(), 4));
    const Index n = plan.columns->count();
    const Index vectors = k_ / run * ceilDiv(run, lanes_);
    plan.byDots = true;
    plan.segments = plan.blockSegments = n;
    plan.blockDepth = balanced(k_ / run, 512);
    const Index cyclesPerVector = n / 4 * 2 + n % 4;
    plan.cycles = m * double(vectors * cyclesPerVector + n * 8);
    return plan;
  }

  GemmPlan byTiles(GemmPlan plan) const {
    const Index m = plan.rows->count();
    const Index n = plan.columns->count();
    plan.segments = n / plan.columnRun * ceilDiv(plan.columnRun, lanes_);
    int most = mostTileVectors;
    while (!tileFits(int(smaller(m, tileRows(most))), most, kernels_.registers)) --most;
    plan.tileVectors = int(balanced(plan.segments, most));

    // A packed block of B stays in the second-level cache, which is larger on cores with wider vectors.
    const Index blockBytes = kernels_.vectorBytes == 64 ? 512 << 10 : 192 << 10;
    const Index vectorBytes = kernels_.vectorBytes;
    // So does B itself if it is small, or a dense matrix of whole vectors that fits.
    const bool likePacked =
        depth_.rank == 1 && depth_.axis[0].stride[plan.b] == n && n % lanes_ == 0 && k_ * n * width_ <= blockBytes;
    const bool small = likePacked || k_ * plan.segments * vectorBytes <= firstLevelBytes;
    // A large matrix read where it lies is taken a few rows at a time, which prefetchers can follow.
    const bool streamsB = !plan.packsB && !small && depth_.rank == 1 && plan.segments > 2 * mostTileVectors;
    const Index deepest = std::clamp<Index>(blockBytes / (plan.segments * vectorBytes), 2048 / width_, 6144 / width_);
    plan.blockDepth = balanced(k_, streamsB ? 16 : deepest);
    const Index tiles = larger(1, blockBytes / (plan.blockDepth * vectorBytes * plan.tileVectors));
    plan.blockSegments = smaller(plan.segments, smaller(tiles, 64) * plan.tileVectors);

    // A factor with one cache line for each step of the depth thrashes the cache when read in place.
    const Index aRun = plan.rows->contiguousRun(plan.a);
    plan.packsA = aRun >= lanes_ / 2 && std::abs(depth_.axis[0].stride[plan.a]) * width_ >= 256 &&
                  plan.blockDepth >= 64 && m * k_ * width_ > firstLevelBytes;

    const auto rows = double(smaller(m, tileRows(plan.tileVectors)));
    const double vectors = plan.tileVectors;
    const double loads =
        rows + vectors * (plan.packsB || likePacked ? 1 : 2);  // in place, most loads straddle two lines
    const double step =
        std::max({rows * vectors / 2, loads / 2, multiplyAddLatency}) * (plan.packsB || small ? 1 : 1.25);
    const auto blocks = double(ceilDiv(k_, plan.blockDepth));
    const double ragged = plan.columnRun % lanes_ != 0 && plan.columnRun < 8 * lanes_ && !plan.buffersResult ? 4 : 1.5;
    const double perTile = step * double(k_) + blocks * (30 + rows * vectors * ragged);
    plan.cycles = perTile * (double(m) / rows) * (double(plan.segments) / vectors);
    if (plan.packsB) {
      plan.cycles += double(k_ * n) * moveCycles(plan.columns->contiguousRun(plan.b), depth_.contiguousRun(plan.b));
    }
    if (plan.packsA) plan.cycles += double(m * k_ * ceilDiv(plan.segments, plan.blockSegments)) * moveCycles(1, aRun);
    if (plan.buffersResult) {
      plan.cycles +=
          double(m * n) * blocks * moveCycles(plan.columns->contiguousRun(Result), plan.rows->contiguousRun(Result));
    }
    return plan;
  }

  const Group& depth_;
  Index k_;
  const GemmKernels& kernels_;
  Index width_;
  Index lanes_;
  GemmPlan best_{};
};

}  // namespace

const GemmKernels& gemmKernelsFor(ElementType type) {
  if (type == ElementType::Float) return dispatch<GemmKernelsFor, float>();
  return type == ElementType::Double ? dispatch<GemmKernelsFor, double>() : dispatch<GemmKernelsFor, long>();
}

GemmPlan planGemm(const Contraction& contraction, const GemmKernels& kernels) {
  Planner planner(contraction, kernels);
  planner.consider({A, B, &contraction.rows, &contraction.columns});
  planner.consider({B, A, &contraction.columns, &contraction.rows});
  return planner.best();
}

bool addendFollows(const Group& columns, Index run) {
  if (columns.contiguousRun(Addend) % run == 0) return true;
  Index constant = 1;
  for (int d = 0; d < columns.rank && columns.axis[d].stride[Addend] == 0; ++d) constant *= columns.axis[d].size;
  return constant % run == 0;
}

}  // namespace rk::cpu
