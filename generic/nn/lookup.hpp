// The table of embeddings. Its forward pass is indexSelect. Costs follow the indices, not the table.
#pragma once

#include "generic/engines/gather.hpp"
#include "generic/engines/output.hpp"
#include "generic/nn/checks.hpp"
#include "generic/tensor/statistics.hpp"

namespace rk::nn {

// The indices as a checked vector.
template <class D>
Temp<D> lookupIndices(AnyTensor<D> input, AnyTensor<D> table) {
  require(input.rank() == 1 || input.rank() == 2, "input must be a vector or matrix, but is {}", input.shape());
  Temp<D> indices = reshaped(input.view(), {input.count()});
  requireIndices(indices, table.size(0), 2);
  return indices;
}

// Each row divided by how often its index occurs. Only the places of `tally` that are named get touched.
template <class D>
Temp<D> dividedByFrequency(const View<D>& rows, const View<D>& indices, const View<D>& tally) {
  const Temp<D> counts(rows.device, tally.type, indices.shape);
  copy(counts, 0);
  scatter(tally, 0, indices, counts);
  copy(counts, 1);
  scatterAdd(tally, 0, indices, counts);
  gather(counts, tally, 0, indices);
  Temp<D> shares(rows.device, rows.type, rows.shape);
  map(ops::Divide<double>{}, shares, rows, counts.along(0, rows.shape));
  return shares;
}

// Adds each row to the one that its index names, unless that is `padding`.
template <class D>
void accumulateRows(const View<D>& indices, Temp<D> rows, AnyTensor<D> gradWeight, Maybe<D> count,
                    bool scaleByFrequency, Index padding, double scale) {
  if (scaleByFrequency) {
    if (!count) fail("count must not be null when scaling by frequency");
    const Output<D> tally(*count, {gradWeight.size(0)}, {indices});
    rows = dividedByFrequency<D>(rows, indices, tally);
  }
  const Update<D> table(gradWeight.view(), {rows});
  const auto accumulate = [&] { scatterAdd<D>(table, 0, indices.along(0, rows.shape), rows, scale); };
  if (padding >= indexBase && padding < gradWeight.size(0) + indexBase) {
    const View<D> paddingRow = table.narrow(0, padding - indexBase, 1);
    const Temp<D> before = copyOf(paddingRow);
    accumulate();
    copy(paddingRow, before);
  } else {
    accumulate();
  }
  table.commit();
}

template <class D>
void lookupAccumulate(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradWeight, Maybe<D> count,
                      bool scaleByFrequency, Index padding, double scale) {
  requireRank("gradWeight", gradWeight, 2);
  const Temp<D> indices = lookupIndices(input, gradWeight);
  const Dims shape{indices.count(), gradWeight.size(1)};
  requireCount("gradOutput", gradOutput, elementCount(shape));
  accumulateRows<D>(indices, reshaped(gradOutput.view(), shape), gradWeight, count, scaleByFrequency, padding, scale);
}

// Scales down the named rows whose norm is above the limit. A repeated index writes the same row twice.
template <class D>
void lookupRenorm(AnyTensor<D> input, AnyTensor<D> weight, double limit, double power) {
  requireRank("weight", weight, 2);
  require(power > 0, "non-positive-norm not supported");
  const Temp<D> indices = lookupIndices(input, weight);
  const Temp<D> rows(weight.device, weight.type, {indices.count(), weight.size(1)});
  const Temp<D> factors(weight.device, ElementType::Double, {indices.count(), 1});
  const View<D> index = indices.along(0, rows.shape);
  const Update<D> table(weight.view(), {indices});
  gather<D>(rows, table, 0, index);
  tensor::normsOf<double, D>(factors, rows, power);
  map(ops::ShrinkFactor<double>{}, factors, factors, limit);
  map(ops::Multiply<double>{}, rows, rows, factors.expand(rows.shape));
  scatter<D>(table, 0, index, rows);
  table.commit();
}

}  // namespace rk::nn
