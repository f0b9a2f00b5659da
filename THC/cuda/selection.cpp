#include "THC/cuda/selection.hpp"

#include "THC/cuda/movement_job.hpp"
#include "THC/cuda/primitives.hpp"

namespace rk::cuda {
namespace {

static_assert(MaskChunks::length == Marks::chunkLength);

MaskChunks chunksOf(const Marks& marks) { return {marks.mask, marks.length, marks.before}; }

}  // namespace

MarkCount runCount(Device device, const Marks& marks) {
  if (marks.length == 0) return {0, true};
  const Scratch<Device> flag(device, sizeof(Index));
  check(cudaMemsetAsync(flag.get(), 0, sizeof(Index), streamOf(device)));
  startCounting(device, chunksOf(marks), marks.before, flag.get<Index>());
  runningSums(device, marks.before, marks.before, marks.chunks() + 1);
  Index set = 0;
  Index anyAboveOne = 0;
  copyToHost(device, &set, marks.before + marks.chunks(), sizeof set);
  copyToHost(device, &anyAboveOne, flag.get(), sizeof anyAboveOne);
  return {set, anyAboveOne == 0};
}

void runCompress(Device device, const Marks& marks, const Operand& packed, const Operand& spread) {
  startSelecting(device, chunksOf(marks), packed.data, spread.data, sizeOf(spread.type), true);
}

void runExpand(Device device, const Marks& marks, const Operand& spread, const Operand& packed) {
  startSelecting(device, chunksOf(marks), packed.data, spread.data, sizeOf(spread.type), false);
}

void runLocate(Device device, const Marks& marks, const Operand& subscripts, Sizes shape) {
  Subscripts wanted{reinterpret_cast<Index*>(subscripts.data), int(shape.size()), {}};
  std::transform(shape.begin(), shape.end(), wanted.size, [](Index size) { return Divisor(size); });
  startLocating(device, chunksOf(marks), wanted);
}

}  // namespace rk::cuda
