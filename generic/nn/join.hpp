// The backward pass of a concatenation.
#pragma once

#include <vector>

#include "generic/engines/copies.hpp"
#include "generic/engines/map.hpp"

namespace rk::nn {

// Deals `whole` out along `dimension`. The pieces have been sized, and each takes as many elements as it has.
template <class D>
void splitInto(AnyTensor<D> whole, TensorList<D> pieces, int dimension) {
  requireDimension(whole, dimension, 5);
  std::vector<Operand> results;
  for (int i = 0; i < pieces.count; ++i) results.push_back(pieces[i]);
  const bool isShared = anyWithin(extentOf(whole), {results.data(), results.size()});
  const Temp<D> source = isShared ? copyOf(whole.view()) : Temp<D>(whole.view());

  const Index slice = source.count() / source.size(dimension);
  std::vector<Layout> slots;
  Index used = 0;
  for (const Operand& piece : results) {
    const Index width = piece.count() / slice;
    require(width * slice == piece.count() && width <= source.size(dimension) - used,
            "size mismatch: piece {}, of size {}, does not fit a gradOutput of size {}", slots.size() + 1,
            piece.shape(), source.shape);
    slots.push_back(source.narrow(dimension, used, width));
    used += width;
  }
  require(used == source.size(dimension), "size mismatch: the pieces do not fill a gradOutput of size {}",
          source.shape);
  const std::vector<Operand> sources(slots.begin(), slots.end());
  copyEach(whole.device, {results.data(), results.size()}, {sources.data(), sources.size()});
}

}  // namespace rk::nn
