// Brings a contraction to the one form that cuBLAS takes: an evenly spaced batch of matrices. An outer axis of the
// rows, the columns or the depth may become that batch, and an operand that still does not fit is copied.
#include "THC/cuda/contract.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "THC/cuda/gemm/blending.hpp"
#include "THC/cuda/gemm/costs.hpp"
#include "THC/cuda/gemm/cublas.hpp"
#include "THC/cuda/gemm/kernels.hpp"

namespace rk::cuda {
namespace {

using Axis = Contraction::Axis;
using Group = Contraction::Group;
using Role = Contraction::Role;
using enum Contraction::Role;

// The one stride that serves for a whole group in that operand, if there is one that cuBLAS takes.
std::optional<Index> strideOf(const Group& group, Role role) {
  const Index first = group.axis[0].stride[role];
  Index expected = first;
  for (const Axis& axis : std::span(group.axis, group.rank)) {
    if (axis.size > 1 && axis.stride[role] != expected) return {};
    expected *= axis.size;
  }
  return first < 0 ? std::nullopt : std::optional(first);
}

class Plan : Contraction {
 public:
  Plan(Device device, const Contraction& contraction, ElementType resultType)
      : Contraction(contraction), device_(device), resultType_(resultType) {
    // Where two operands disagree on the order of the axes, the smaller is the one to copy.
    const auto order = [&](Group& group, Role one, Role other) {
      const Role role = elements(one) < elements(other) ? other : one;
      std::ranges::sort(group.axis, group.axis + group.rank, {}, [&](auto& x) { return std::abs(x.stride[role]); });
    };
    order(rows, Result, A);
    order(columns, Result, B);
    order(depth, A, B);
  }

  Plan cheapest() const {
    Plan best = *this;
    double least = cost();
    const auto consider = [&](Group Contraction::* group, Index count) {
      Plan plan = *this;
      plan.batchOver(plan.*group, count);
      if (const double own = plan.cost(); own < least) best = plan, least = own;
    };
    for (const auto group : {&Plan::rows, &Plan::columns}) {
      if (batch.count() == 1 && (this->*group).rank > 1) consider(group, outermost(this->*group).size);
    }
    // A deep product with few results leaves most of the card idle, unless it is summed in parts.
    constexpr Index mostParts = 256, leastDepth = 2048, leastPart = 128;
    if (depth.rank == 1 && smaller(rows.count(), columns.count()) == 1) return best;  // cuBLAS sees to those itself
    const Index outer = outermost(depth).size;
    const Index total = depth.count();
    if (depth.rank > 1 && outer <= mostParts) consider(&Plan::depth, outer);
    for (Index parts = 2; total >= leastDepth && parts <= smaller(mostParts, total / leastPart); ++parts) {
      if (outer % parts == 0 && total / parts % alignment == 0) consider(&Plan::depth, parts);
    }
    return best;
  }

  void run() const {
    Scratch<Device> memory[roles];
    const auto factor = [&](Role role) {
      if (const auto given = inPlace(role)) return *given;
      const Matrices packed = allocate(role, type, memory[role]);
      copy(viewOf(packed, role), viewOf(role));
      return packed;
    };
    Gemm gemm{batch.count(), rows.count(), columns.count(), depth.count(), factor(A), factor(B), {}, alpha.real, 0};
    if (const auto result = inPlace(Result)) {
      if (hasOtherAddend()) copy(viewOf(Result), viewOf(Addend));
      gemm.c = *result, gemm.beta = beta.real;
      return gemm.run(device_);
    }
    gemm.c = allocate(Result, sumType(), memory[Result]);
    gemm.run(device_);
    const View<Device> sums = viewOf(gemm.c, Result);
    if (parts_ == 1) return addAddend(viewOf(Result), sums, Blend::onto(viewOf(Addend), 1, beta));
    sumParts(device_, sums, parts_, gemm.c.step);
    const auto firstPart = [&](const View<Device>& view) { return view.select(batch.rank - 1, 0); };
    addAddend(firstPart(viewOf(Result)), firstPart(sums), Blend::onto(firstPart(viewOf(Addend)), 1, beta));
  }

 private:
  // In elements. The fastest kernels want every column of a matrix to start at such a multiple.
  static constexpr Index alignment = 8;

  static const Axis& outermost(const Group& group) { return group.axis[group.rank - 1]; }
  const Group& rowsOf(Role role) const { return role == B ? depth : rows; }
  const Group& columnsOf(Role role) const { return role == A ? depth : columns; }
  Index elements(Role role) const { return batch.count() * rowsOf(role).count() * columnsOf(role).count(); }
  ElementType sumType() const { return parts_ > 1 || beta.real != 0 ? computeType(resultType_) : resultType_; }

  bool hasOtherAddend() const {
    const auto differs = [](const Group& group) {
      return std::any_of(group.axis, group.axis + group.rank,
                         [](const Axis& axis) { return axis.stride[Addend] != axis.stride[Result]; });
    };
    return beta.real != 0 && (data[Addend] != data[Result] || differs(batch) || differs(rows) || differs(columns));
  }

  // Cuts the group's outermost axis into `count` pieces, which become the innermost axis of the batch.
  void batchOver(Group& group, Index count) {
    Axis& cut = group.axis[group.rank - 1];
    cut.size /= count;
    Axis pieces{count, {}};
    for (int role = 0; role < roles; ++role) pieces.stride[role] = cut.stride[role] * cut.size;
    if (batch.count() == 1) batch.rank = 0;
    for (int d = batch.rank++; d > 0; --d) batch.axis[d] = batch.axis[d - 1];
    batch.axis[0] = pieces;
    if (&group == &depth) parts_ = count;
  }

  std::optional<Matrices> inPlace(Role role) const {
    const Index height = rowsOf(role).count();
    const Index width = columnsOf(role).count();
    const auto step = strideOf(batch, role);
    const auto down = strideOf(rowsOf(role), role);
    const auto across = strideOf(columnsOf(role), role);
    if (!step || !down || !across || (role == Result && parts_ > 1)) return {};
    const ElementType own = role == Result ? resultType_ : type;
    if ((height == 1 || *down == 1) && (width == 1 || *across >= height)) {
      return Matrices{data[role], own, false, width == 1 ? height : *across, *step};
    }
    if ((width == 1 || *across == 1) && (height == 1 || *down >= width)) {
      return Matrices{data[role], own, true, height == 1 ? width : *down, *step};
    }
    return {};
  }

  // A block for an operand, contiguous along the side that the operand itself is closer to being.
  Matrices allocate(Role role, ElementType own, Scratch<Device>& memory) const {
    const Group& down = rowsOf(role);
    const Group& across = columnsOf(role);
    const bool transposed = down.count() == 1 || (across.count() > 1 && std::abs(across.axis[0].stride[role]) <
                                                                            std::abs(down.axis[0].stride[role]));
    const Index length = (transposed ? across : down).count();
    const Index leading = role == Result && parts_ > 1 ? length : roundUp(length, alignment);
    const Index step = leading * (transposed ? down : across).count();
    memory = Scratch<Device>(device_, batch.count() * step * sizeOf(own));
    return {memory.get(), own, transposed, leading, step};
  }

  // The axes of the batch, the rows and the columns, each outermost first.
  View<Device> viewOf(Role role) const {
    View<Device> view(device_, role == A || role == B ? type : resultType_, data[role], {}, {});
    for (const Group* group : {&batch, &rowsOf(role), &columnsOf(role)}) {
      for (int d = group->rank - 1; d >= 0; --d) {
        view.shape.append(group->axis[d].size);
        view.strides.append(group->axis[d].stride[role]);
      }
    }
    return view;
  }
  View<Device> viewOf(const Matrices& block, Role role) const {
    const Dims shape{batch.count(), rowsOf(role).count(), columnsOf(role).count()};
    const Dims strides = block.transposed ? Dims{block.step, block.leading, 1} : Dims{block.step, 1, block.leading};
    return View<Device>(device_, block.type, block.data, shape, strides).reshape(viewOf(role).shape);
  }

  // cuBLAS gives each multiprocessor one tile of the result at a time. Small tiles spread better, but load more.
  double costOfTiles() const {
    const double margin = type == ElementType::Half ? 48 : 16;
    const auto weighted = [&](Index side) { return (double(side) + margin) * 128 / (128 + margin); };
    const Index together = propertiesOf(device_).multiProcessorCount;
    double least = std::numeric_limits<double>::infinity();
    for (const Index height : {32, 64, 128}) {
      for (const Index width : {32, 64, 128}) {
        const Index tiles = batch.count() * ceilDiv(rows.count(), height) * ceilDiv(columns.count(), width);
        least = std::min(least, double(roundUp(tiles, together)) * weighted(height) * weighted(width));
      }
    }
    return cost::ofMultiplying(least * double(roundUp(depth.count(), 32)), type);
  }

  bool isAligned(Role role) const {
    const auto given = inPlace(role);
    return !given || (given->leading % alignment == 0 && (batch.count() == 1 || given->step % alignment == 0));
  }

  double cost() const {
    // Tensor cores wait for halves that come one at a time.
    const bool isSlow = type == ElementType::Half && !(isAligned(A) && isAligned(B) && isAligned(Result));
    double total = costOfTiles() * (isSlow ? 3 : 1);
    for (const Role role : {A, B}) {
      if (!inPlace(role)) total += cost::launch + 2 * cost::ofMoving(elements(role), type);
    }
    if (parts_ > 1) total += cost::launch;
    if (!inPlace(Result)) return total + cost::launch + 2 * cost::ofMoving(elements(Result), sumType());
    return hasOtherAddend() ? total + cost::launch + 2 * cost::ofMoving(elements(Result), resultType_) : total;
  }

  Device device_;
  ElementType resultType_;
  Index parts_ = 1;  // if more, the innermost axis of the batch is still to be summed
};

// Integers have no other way. Tiny and shallow products are over sooner this way, and copy nothing.
bool suitsPlainKernel(const Contraction& c) {
  if (c.type < ElementType::Float) return true;
  const Index depth = c.depth.count();
  const Index matrix = c.rows.count() * c.columns.count();
  const bool isTiny = depth <= 64 && (matrix <= 16 || c.batch.count() * matrix * depth <= 1 << 16);
  return (depth <= 1 || isTiny) && c.batch.rank + c.rows.rank + c.columns.rank <= Loops::most;
}

void runPlainKernel(Device device, const Contraction& c, ElementType resultType) {
  const auto loopsOver = [](std::initializer_list<std::span<const Axis>> lists) {
    LoopPlan::Loop loops[maxRank];
    size_t rank = 0;
    for (const auto& list : lists) {
      for (const Axis& axis : list) {
        if (axis.size == 1) continue;
        loops[rank] = {axis.size, {}};
        std::ranges::copy(axis.stride, loops[rank++].stride);
      }
    }
    require(rank <= Loops::most, "a product has too many dimensions");
    std::ranges::sort(loops, loops + rank, {}, [](const auto& loop) { return std::abs(loop.stride[Result]); });
    return Loops({loops, rank}, 1);
  };
  const auto axesOf = [](const Group& group) { return std::span(group.axis, group.rank); };
  const PlainProduct job{loopsOver({axesOf(c.rows), axesOf(c.columns), axesOf(c.batch)}),
                         loopsOver({axesOf(c.depth).subspan(1)}),
                         c.depth.axis[0],
                         {c.data[Result], c.data[Addend], c.data[A], c.data[B]},
                         resultType,
                         c.alpha,
                         c.beta};
  start(device, job, c.type);
}

}  // namespace

void runContraction(Device device, std::string_view letters, const Operand& result, const Operand& a, const Operand& b,
                    const Blend& blend) {
  const auto asFactor = [&](Operand operand) {
    if (operand.type == computeType(a.type)) operand.type = a.type;
    return operand;
  };
  const Contraction contraction(letters, asFactor(result), a, b, {blend.alpha, blend.beta, asFactor(blend.addend)});
  if (result.count() == 0) return;
  if (suitsPlainKernel(contraction)) return runPlainKernel(device, contraction, result.type);
  Plan(device, contraction, result.type).cheapest().run();
}

}  // namespace rk::cuda
