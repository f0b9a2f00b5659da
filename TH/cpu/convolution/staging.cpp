// The copies that convolutions work on.
#include <cstdlib>

#include "TH/cpu/convolution/call.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

void padWhole(Array result, Array source, const Dims& before) {
  for (int d = 0; d < result.rank(); ++d) {
    const Index begin = std::clamp<Index>(before[d], 0, result.size(d));
    const Index end = std::clamp<Index>(before[d] + source.size(d), begin, result.size(d));
    source.narrowInPlace(d, begin - before[d], end - begin);
    if (end - begin == result.size(d)) continue;
    copy(result.narrow(d, 0, begin), 0);
    copy(result.narrow(d, end, result.size(d) - end), 0);
    result.narrowInPlace(d, begin, end - begin);
  }
  copy(result, source);
}

}  // namespace

Temp<Cpu> orderedLike(const Dims& strides, ElementType type, const Dims& shape) {
  Temp<Cpu> block({}, type, shape);
  for (int d = 0; d < shape.rank(); ++d) {
    block.strides[d] = 1;
    for (int other = 0; other < shape.rank(); ++other) {
      const Index own = std::abs(strides[d]);
      if (std::pair(std::abs(strides[other]), -other) < std::pair(own, -d)) block.strides[d] *= shape[other];
    }
  }
  return block;
}

void runPaddedCopy(Device, const Array& result, const Array& source, const Dims& before) {
  // Zeroing the edges passes over most cache lines once more, so planes are done a few at a time.
  const int d = result.size(0) > 1 ? 0 : 1;
  const Index items = result.size(d);
  const Index itemBytes = bytesOf(result) / items;
  const bool sliceable =
      before[d] == 0 && source.size(d) == items && result.stride(d) * sizeOf(result.type) == itemBytes;
  if (!sliceable) return padWhole(result, source, before);
  const Index step = ceilDiv(cachedBytes / 2, itemBytes);
  parallelFor(items, result.count() / items, [&](Index begin, Index end) {
    for (Index first = begin; first < end; first += step) {
      const Index count = smaller(step, end - first);
      padWhole(result.narrow(d, first, count), source.narrow(d, first, count), before);
    }
  });
}

}  // namespace rk::cpu
