// Plans a contraction and shares it among threads.
#include "TH/cpu/contract.hpp"

#include <bit>

#include "TH/cpu/gemm/blending.hpp"
#include "TH/cpu/gemm/worker.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

using enum Contraction::Role;

constexpr double cyclesWorthAThread = 8000;
constexpr Index leastRowsPerDepthOfShallow = 2;
// A small result with a long sum is computed in parts, by depth, within these bounds.
constexpr Index leastDepthOfPart = 1024;
constexpr Index mostParts = 32;
constexpr Index mostElementsOfParts = Index{1} << 17;

// Work is a row of units: by part, block of columns, item of the batch and tile of rows. Each thread
// takes an even stretch. Part p goes to the result's address plus p * partBytes.
void multiply(const Contraction& contraction, const GemmPlan& plan, const std::byte* bEnd, bool threaded,
              Index parts = 1, Index partBytes = 0) {
  const GemmKernels& kernels = gemmKernelsFor(contraction.type);
  const Index items = contraction.batch.count();
  const Index rows = plan.rows->count();
  const Index depth = contraction.depth.count();
  const double worth = plan.cycles * double(items) / cyclesWorthAThread;
  if (worth < 2 && items * parts == 1 && plan.segments == plan.blockSegments) {
    return GemmWorker(contraction, plan, kernels, bEnd)
        .run(contraction.data[Result], 0, {0, rows}, {0, plan.segments}, {0, depth});
  }
  const Index threads = threaded ? Index(std::clamp<double>(worth, 1, availableThreads())) : 1;

  // Threads that share a block of columns each pack it, so they get blocks of their own if those are wide enough.
  const Index panels = ceilDiv(plan.segments, plan.tileVectors);
  Index blocks = ceilDiv(plan.segments, plan.blockSegments);
  // But a shallow product is mostly its result, and threads that share rows of that prefetch each other's lines away.
  const bool shallow = rows >= leastRowsPerDepthOfShallow * threads * depth;
  if (items * parts < threads && !shallow && (blocks > 1 || plan.columns->count() >= rows))
    blocks = smaller(panels, roundUp(blocks, threads));
  const Index rowStep = rows >= 16 * threads * GemmWorker::rowGroup ? GemmWorker::rowGroup
                        : plan.byDots                               ? 4
                                                                    : tileRows(plan.tileVectors);
  const Index rowUnits = ceilDiv(rows, rowStep);
  const Index units = parts * items * blocks * rowUnits;

  parallelRegion(int(smaller(threads, units)), [&](int thread, int team) {
    GemmWorker worker(contraction, plan, kernels, bEnd);
    const auto segmentAt = [&](Index block) {
      return smaller(plan.segments, panels * block / blocks * plan.tileVectors);
    };
    for (Index unit = units * thread / team, end = units * (thread + 1) / team; unit < end;) {
      const Index first = unit % rowUnits;
      const Index last = smaller(rowUnits, first + end - unit);
      const Index block = unit / rowUnits / items % blocks;
      const Index item = unit / rowUnits % items;
      const Index part = unit / rowUnits / blocks / items;
      worker.run(contraction.data[Result] + part * partBytes, item, {first * rowStep, smaller(rows, last * rowStep)},
                 {segmentAt(block), segmentAt(block + 1)}, {depth * part / parts, depth * (part + 1) / parts});
      unit += last - first;
    }
  });
}

bool isSameView(const Operand& a, const Operand& b) { return a.data == b.data && sameSizes(a.strides(), b.strides()); }

}  // namespace

void runContraction(Device device, std::string_view letters, const Operand& result, const Operand& a, const Operand& b,
                    const Blend& blend) {
  if (result.count() == 0) return;
  const auto viewOf = [&](const Operand& operand) { return View<Cpu>(device, operand); };
  // As in BLAS, the factors are not read when they count for nothing.
  if (a.count() == 0 || b.count() == 0 || blend.alpha.real == 0) {
    return blendInto(viewOf(result), operandOf(0), {1, blend.beta, blend.addend});
  }
  if (productType(result.type) != result.type) {
    const Temp<Cpu> products(device, productType(result.type), result.shape());
    runContraction(device, letters, products, asProductType(viewOf(a)), asProductType(viewOf(b)), {});
    return blendInto(viewOf(result), products, blend);
  }

  const GemmKernels& kernels = gemmKernelsFor(result.type);
  const Contraction contraction(letters, result, a, b, blend);
  const GemmPlan plan = planGemm(contraction, kernels);
  const auto endOfB = [&](const GemmPlan& chosen) { return extentOf(chosen.b == B ? b : a).end; };
  // Convolution's scatter adds into a result that overlaps itself, in one fixed order.
  const bool threaded = selfOverlap(result) == SelfOverlap::None;

  const Index depth = contraction.depth.count();
  if (threaded && !plan.byDots && depth >= 2 * leastDepthOfPart && result.count() <= mostElementsOfParts / 2) {
    const Index parts = Index(
        std::bit_floor(size_t(std::min({depth / leastDepthOfPart, mostParts, mostElementsOfParts / result.count()}))));
    Dims shape = result.shape();
    shape.insert(0, parts);
    const Temp<Cpu> partial(device, result.type, shape);
    const View<Cpu> first = partial.select(0, 0);
    const Contraction part(letters, first, a, b, {});
    const GemmPlan partPlan = planGemm(part, kernels);
    if (!partPlan.byDots) {
      multiply(part, partPlan, endOfB(partPlan), true, parts, first.count() * sizeOf(result.type));
      const Temp<Cpu> products(device, result.type, shape.with(0, 1));
      sumInto(products, partial);
      return blendInto(viewOf(result), products, blend);
    }
  }

  if (blend.hasAddend() && !isSameView(blend.addend, result) &&
      (blend.addend.data == result.data || !addendFollows(*plan.columns, plan.columnRun))) {
    copy(viewOf(result), blend.addend);
    return runContraction(device, letters, result, a, b, Blend::onto(result, blend.alpha, blend.beta));
  }
  multiply(contraction, plan, endOfB(plan), threaded);
}

}  // namespace rk::cpu
