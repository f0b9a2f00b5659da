// The copies that convolutions work on, on any device.
#pragma once

#include <cstdlib>

#include "generic/engines/map.hpp"

namespace rk {

// A temporary whose dimensions lie in memory in the order of `strides`, largest outermost.
template <class D>
Temp<D> orderedLike(D device, const Dims& strides, ElementType type, const Dims& shape) {
  Temp<D> block(device, type, shape);
  for (int d = 0; d < shape.rank(); ++d) {
    block.strides[d] = 1;
    for (int other = 0; other < shape.rank(); ++other) {
      const Index own = std::abs(strides[d]);
      if (std::pair(std::abs(strides[other]), -other) < std::pair(own, -d)) block.strides[d] *= shape[other];
    }
  }
  return block;
}

// copyPadded() by way of the map engine: a fill for each edge, and a copy.
template <class D>
void padWhole(View<D> result, View<D> source, const Dims& before) {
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

}  // namespace rk
