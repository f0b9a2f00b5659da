// The storage offsets of the elements that several tensors of indices pick at once.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/engines/reduce.hpp"
#include "generic/engines/scan.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::tensor {

// Each dimension has indices, counted from zero, or is taken whole. Neighbouring dimensions with indices run together.
// The result keeps its shape, and must have an element for each pick.
template <class D>
void indexedOffsets(AnyTensor<D> result, AnyTensor<D> indexed, Index base,
                    const std::optional<AnyTensor<D>>* indexers) {
  Dims picks;
  int axisOf[maxRank];
  for (int d = 0; d < indexed.rank(); ++d) {
    const auto& indexer = indexers[d];
    const Index count = indexer ? indexer->count() : indexed.size(d);
    if (d == 0 || !indexer || !indexers[d - 1]) picks.append(count);
    axisOf[d] = picks.rank() - 1;
    requireArg(count == picks.back(), 4, "size mismatch between the indices of dimensions {} and {}", d, d + 1);
    if (!indexer) continue;
    const auto bounds = reduceAll(ops::Bounds<long>{}, *indexer);
    requireArg(bounds[0] >= 0 && bounds[1] < indexed.size(d), 4, "index out of range in dimension {}", d + 1);
  }
  requireArg(result.count() == elementCount(picks), 1, "size mismatch, expected room for {} offsets but got {}", picks,
             result.shape());
  if (result.isEmpty()) return;
  const Temp<D> offsets(result.device, ElementType::Long, picks);
  copy(offsets, base);
  for (int d = 0; d < indexed.rank(); ++d) {
    const auto& indexer = indexers[d];
    const Temp<D> places(result.device, ElementType::Long, {picks[axisOf[d]]});
    indexer ? copy(places, *indexer) : generate<D>(places, ops::Progression<long>{0, 1});
    map(ops::AddScaled<long>{}, offsets, offsets, indexed.stride(d), places.along(axisOf[d], picks));
  }
  copy(result, offsets);
}

}  // namespace rk::tensor
