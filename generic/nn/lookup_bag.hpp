// Sums or means of embeddings. A list of indices is cut into bags at the given offsets, which count from one.
#pragma once

#include <algorithm>
#include <vector>

#include "generic/nn/lookup.hpp"

namespace rk::nn {

inline bool averagesBags(int mode) {
  require(mode == 0 || mode == 1, "mode should be 0 for sums or 1 for means, but is {}", mode);
  return mode == 1;
}

template <class D>
Temp<D> indicesFromHost(D device, const std::vector<Index>& values) {
  Temp<D> indices(device, ElementType::Long, {Index(values.size())});
  copyToDevice(device, indices.data, values.data(), indices.count() * sizeOf(indices.type));
  return indices;
}

// Where each bag starts, and then where the last one ends.
template <class D>
std::vector<Index> bagBounds(AnyTensor<D> offsets, Index indices) {
  requireRank("offsets", offsets, 1);
  std::vector<Index> bounds(offsets.count() + 1, indices + indexBase);
  copyToHost(offsets.device, bounds.data(), contiguous(offsets.view()).data, offsets.count() * sizeOf(offsets.type));
  require(bounds[0] == indexBase && std::ranges::is_sorted(bounds), "offsets must ascend from {} to at most {}",
          indexBase, bounds.back());
  return bounds;
}

// An empty bag gives zeros.
template <class D>
void bagForward(AnyTensor<D> input, AnyTensor<D> offsets, AnyTensor<D> weight, AnyTensor<D> output,
                AnyTensor<D> bagOfIndex, int mode, Maybe<D> bagSizes) {
  requireRank("input", input, 1);
  requireRank("weight", weight, 2);
  const bool averages = averagesBags(mode);
  const Temp<D> indices = lookupIndices(input, weight);
  const std::vector<Index> bounds = bagBounds(offsets, indices.count());
  std::vector<Index> owners;
  std::vector<Index> sizes;
  for (Index bag = 0; bag < offsets.count(); ++bag) {
    sizes.push_back(bounds[bag + 1] - bounds[bag]);
    owners.insert(owners.end(), sizes.back(), bag + indexBase);
  }

  const D device = input.device;
  const Temp<D> bags = indicesFromHost(device, owners);
  const Temp<D> rows(device, weight.type, {indices.count(), weight.size(1)});
  const Temp<D> sums(device, computeType(weight.type), rows.shape.with(0, offsets.count()));
  gather<D>(rows, weight.view(), 0, indices.along(0, rows.shape));
  copy(sums, 0.0);
  scatterAdd<D>(sums, 0, bags.along(0, rows.shape), contiguous<D>(rows, sums.type));
  if (averages) {
    if (bagSizes) copyInto(*bagSizes, indicesFromHost(device, sizes));
    std::ranges::replace(sizes, 0, 1);
    map(ops::Divide<double>{}, sums, sums, indicesFromHost(device, sizes).along(0, sums.shape));
  }
  copyInto(bagOfIndex, bags);
  copyInto(output, sums);
}

template <class D>
void bagAccumulate(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradWeight, AnyTensor<D> bagOfIndex,
                   Maybe<D> count, bool scaleByFrequency, int mode, Maybe<D> bagSizes, double scale) {
  requireRank("gradWeight", gradWeight, 2);
  requireRank("gradOutput", gradOutput, 2);
  requireSize("gradOutput", gradOutput, 1, gradWeight.size(1));
  requireCount("offset2bag", bagOfIndex, input.count());
  const Temp<D> indices = lookupIndices(input, gradWeight);
  const Temp<D> bags = lookupIndices(bagOfIndex, gradOutput);
  Temp<D> rows(input.device, gradOutput.type, {indices.count(), gradWeight.size(1)});
  gather<D>(rows, gradOutput.view(), 0, bags.along(0, rows.shape));
  if (averagesBags(mode)) {
    if (!bagSizes) fail("seq_length must not be null for means");
    requireShape("seq_length", *bagSizes, {gradOutput.size(0)});
    const Temp<D> sizes(input.device, ElementType::Long, bags.shape);
    gather<D>(sizes, bagSizes->view(), 0, bags);
    map(ops::Divide<double>{}, rows, rows, sizes.along(0, rows.shape));
  }
  accumulateRows<D>(indices, std::move(rows), gradWeight, count, scaleByFrequency, indexBase - 1, scale);
}

}  // namespace rk::nn
