#include "THC/cuda/gather.hpp"

#include "THC/cuda/gather_job.hpp"
#include "THC/cuda/sorted_words.hpp"

namespace rk::cuda {
namespace {

using Kind = Transfer::Kind;
using Start = void (*)(Device, const TransferJob&);

// Lists are sorted in stretches of this length, which leaves room in a word for any table that fits in memory.
constexpr Index longestStretch = Index{1} << 22;

ElementType addedAs(ElementType type) {
  return visitType(type, []<class T>(T) { return typeOf<ops::Reduced<T>>; });
}

// The operands of a transfer, each with the strides that the loops should give it.
struct Placement {
  Layout operands[TransferJob::slots];
  const Operand* number;  // the list, if it is one

  Placement(const Transfer& transfer, const Layout& index)
      : number(transfer.list.isScalar() ? &transfer.list : nullptr) {
    for (Layout& operand : operands) operand.strides = Dims::filled(index.rank(), 0);
    if (!number) operands[TransferJob::listSlot] = transfer.list;
    operands[TransferJob::tableSlot] = transfer.table;
    operands[TransferJob::tableSlot].strides[transfer.dimension] = 0;
    operands[TransferJob::indexSlot] = index;
  }

  // In the order of the list's memory.
  LoopPlan loopsOver(const Dims& shape) const {
    Operand shaped[TransferJob::slots];
    std::transform(std::begin(operands), std::end(operands), shaped, [&](const Layout& operand) {
      return Operand{operand.data, shape.data(), operand.strides.data(), shape.rank(), operand.type};
    });
    LoopPlan plan;
    planReduce(plan, {shaped, std::size(shaped)}, 0);  // with no results, it only orders and merges the loops
    if (number) {
      plan.isScalar[TransferJob::listSlot] = true;
      plan.data[TransferJob::listSlot] = number->data;
      plan.type[TransferJob::listSlot] = number->type;
    }
    return plan;
  }
};

// The loop along the dimension must be one that the kernel sees, since it needs the rank.
void keepRankInKernel(LoopPlan& plan) {
  for (int d = Loops::most; d < plan.rank; ++d) {
    if (plan.loop[d].stride[TransferJob::rankSlot] != 0) std::swap(plan.loop[d], plan.loop[Loops::most - 1]);
  }
}

void run(Device device, Start start, TransferJob job, const Transfer& transfer, LoopPlan plan) {
  const ElementType type = transfer.table.type;
  const Index* step = plan.loop[0].stride;
  const bool adds = transfer.kind == Kind::ScatterAdd;
  const bool sharesIndex = step[TransferJob::indexSlot] == 0 && step[TransferJob::rankSlot] == 0;
  const int lanes = adds ? TransferJob::addLanes : mapLanes(type);
  job.listAlong = transfer.list.isScalar() ? 0 : transfer.list.stride[transfer.dimension];
  job.tableAlong = transfer.table.stride[transfer.dimension];
  job.indexStep = step[TransferJob::indexSlot];
  job.base = transfer.base;
  job.scale = transfer.scale;
  keepRankInKernel(plan);
  forEachPart(plan, [&](const LoopPlan& part) {
    const auto portOf = [&](int slot) { return Port(part, slot, step[slot], adds ? addedAs(type) : type); };
    job.loops = Loops({part.loop, size_t(part.rank)}, sharesIndex || transfer.kind == Kind::Gather ? lanes : 1);
    job.list = portOf(TransferJob::listSlot);
    job.table = portOf(TransferJob::tableSlot);
    job.partials = portOf(TransferJob::partialSlot);
    job.index = reinterpret_cast<const Index*>(part.data[TransferJob::indexSlot]);
    start(device, job);
  });
}

// The index's lines, each only once, and contiguous.
Temp<Device> distinctLines(View<Device> index, int dimension) {
  for (int d = 0; d < index.rank(); ++d) {
    if (d != dimension && index.stride(d) == 0) index.shape[d] = 1;
  }
  return contiguous(movedLast(index, dimension));
}

// Where each element of the index finds the start of its line's words.
Layout wordLines(const SortedWords& sorted, const Layout& lines, int dimension) {
  Layout words = lines;
  words.data = reinterpret_cast<std::byte*>(sorted.words());
  words.strides = contiguousStrides(lines.shape);
  for (int d = 0; d < lines.rank(); ++d) words.strides[d] = lines.size(d) == 1 ? 0 : words.stride(d);
  words.strides.erase(lines.rank() - 1);
  words.strides.insert(dimension, 0);
  return words;
}

// Chunks near the root of the length balance the work of the two passes, however often an index repeats.
int chunkShiftFor(Index length) { return std::max(5, int(std::bit_width(size_t(length))) / 2 - 2); }

void scatterSorted(Device device, const Transfer& transfer) {
  const int dimension = transfer.dimension;
  const Dims shape = transfer.index.shape();
  const Temp<Device> lines = distinctLines({device, transfer.index}, dimension);
  const auto keyBits = int(std::bit_width(size_t(transfer.table.size[dimension] + transfer.base)));
  const SortedWords sorted(device, keyedLines(lines, false), keyBits);
  Placement placement(transfer, wordLines(sorted, lines, dimension));
  placement.operands[TransferJob::rankSlot].strides[dimension] = 1;
  TransferJob job{};
  job.format = sorted.format();
  job.length = shape[dimension];
  if (transfer.kind == Kind::Scatter) return run(device, startScatter, job, transfer, placement.loopsOver(shape));

  job.chunkShift = chunkShiftFor(job.length);
  const Index chunks = ceilDiv(job.length, Index{1} << job.chunkShift);
  std::optional<Temp<Device>> partials;
  if (chunks > 1) {
    partials.emplace(device, addedAs(transfer.table.type), shape.with(dimension, chunks));
    Layout& placed = placement.operands[TransferJob::partialSlot] = *partials;
    job.partialsAlong = std::exchange(placed.strides[dimension], 0);
    run(device, startPartialSums, job, transfer, placement.loopsOver(partials->shape));
  }
  run(device, startScatterAdd, job, transfer, placement.loopsOver(shape));
}

}  // namespace

void runTransfer(Device device, const Transfer& transfer) {
  if (transfer.index.count() == 0) return;
  const bool gathers = transfer.kind == Kind::Gather;
  const bool isNumber = transfer.list.isScalar();
  if (gathers || (transfer.kind == Kind::Scatter && isNumber)) {
    return run(device, gathers ? startGather : startScatter, {}, transfer,
               Placement(transfer, transfer.index).loopsOver(transfer.index.shape()));
  }
  const Index length = transfer.index.size[transfer.dimension];
  for (Index first = 0; first < length; first += longestStretch) {
    const auto stretchOf = [&](const Operand& whole) {
      return View<Device>(device, whole).narrow(transfer.dimension, first, smaller(longestStretch, length - first));
    };
    const View<Device> index = stretchOf(transfer.index);
    const View<Device> list = isNumber ? index : stretchOf(transfer.list);
    Transfer stretch = transfer;
    stretch.index = index;
    if (!isNumber) stretch.list = list;
    scatterSorted(device, stretch);
  }
}

}  // namespace rk::cuda
