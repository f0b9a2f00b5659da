// The copies that convolutions work on.
#include "generic/engines/staging.hpp"

#include "TH/cpu/convolution/call.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {

Temp<Cpu> orderedLike(const Dims& strides, ElementType type, const Dims& shape) {
  return rk::orderedLike(Cpu{}, strides, type, shape);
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
