// Small copies share launches. Large ones are worth their own, which the map engine makes fast.
#include "THCUNN/cuda/copies.hpp"

#include "THCUNN/cuda/copy_batch.hpp"

namespace rk::cuda {
namespace {

constexpr Index mostElementsShared = Index{1} << 18;

bool addTo(CopyBatch& batch, const Operand& result, const Operand& source) {
  const Index count = source.count();
  if (count == 0 || count > mostElementsShared) return false;
  if (result.type != source.type || result.count() != count || !result.isContiguous()) return false;
  Index length = 1;
  for (int d = source.rank - 1; d >= 0 && (source.size[d] == 1 || source.stride[d] == length); --d) {
    length *= source.size[d];
  }
  Index strides[2];
  if (!restride(source, Dims{count / length, length}, strides)) return false;
  batch.piece[batch.pieces++] = {result.data, source.data, Divisor(length), strides[0], batch.elements, source.type};
  batch.elements += int(count);
  return true;
}

}  // namespace

void runCopies(Device device, Operands results, Operands sources) {
  CopyBatch batch{};
  for (size_t i = 0; i < results.size(); ++i) {
    if (!addTo(batch, results[i], sources[i])) copy(View<Device>(device, results[i]), sources[i]);
    if (batch.pieces == CopyBatch::mostPieces) start(device, std::exchange(batch, {}));
  }
  start(device, batch);
}

}  // namespace rk::cuda
