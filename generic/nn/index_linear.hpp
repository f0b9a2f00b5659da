// The linear layer for inputs of keys and values. The weight has a row for each key. A layer that normalises keeps
// the key's state at the start of that row, and its gradient has two halves: for the shift, and for the weights.
#pragma once

#include "generic/nn/sparse_batch.hpp"

namespace rk::nn {

// How many of the weight's columns hold state.
template <class D>
Index stateColumns(AnyTensor<D> weight, AnyTensor<D> bias) {
  requireRank("weight", weight, 2);
  requireRank("bias", bias, 1);
  const Index columns = weight.size(1) - bias.size(0);
  require(columns == 0 || columns == ops::KeyState::columns,
          "size mismatch: weight should have {} columns, or {} to normalize, but is {}", bias.size(0),
          bias.size(0) + ops::KeyState::columns, weight.shape());
  return columns;
}

// `offset` turns a key into a row that counts from zero.
template <class D>
Picks<D> checkedKeys(AnyTensor<D> keys, Index offset, AnyTensor<D> weight) {
  if (!keys.isEmpty()) requireRank("keys", keys, 1);
  return checkedPicks("key", contiguous(keys.view()), -offset, weight.size(0));
}

template <class D>
SparseEntries<D> keyedEntries(AnyTensor<D> keys, Index offset, AnyTensor<D> values, AnyTensor<D> weight) {
  require(sameSizes(keys.shape(), values.shape()),
          "keys and values should have the same number of elements, but are {} and {}", keys.shape(), values.shape());
  return {checkedKeys(keys, offset, weight), contiguous(values.view())};
}

template <class D>
Picks<D> checkedSamples(AnyTensor<D> sizes, Index count) {
  requireRank("sizes", sizes, 1);
  Temp<D> dense = contiguous(sizes.view());
  const auto bounds = reduceAll(ops::Bounds<long>{}, dense);
  require(bounds[0] >= 0 && bounds[1] <= count && sumOf<long>(dense) == count,
          "size mismatch: sizes should not be negative, and should add up to the {} keys", count);
  return picksOfSizes(std::move(dense));
}

template <class D>
void indexLinearForward(AnyTensor<D> keys, Index offset, AnyTensor<D> values, AnyTensor<D> sizes, AnyTensor<D> output,
                        AnyTensor<D> weight, AnyTensor<D> bias, Maybe<D> normalizedValues, bool train) {
  const Index first = stateColumns(weight, bias);
  SparseEntries<D> entries = keyedEntries(keys, offset, values, weight);
  const Index count = keys.count();
  const Picks<D> samples = checkedSamples(sizes, count);
  if (first > 0) {
    if (!normalizedValues) fail("normalizedValues must not be null when normalizing");
    Temp<D> normalized(weight.device, weight.type, {count});
    const Update<D> state(weight.view().narrow(1, 0, first), {entries.values});
    runNormalization(weight.device, ops::Normalization{weight.type, count, rowsOf(state, entries.keys),
                                                       entries.values.data, normalized.data, train});
    state.commit();
    entries.values = std::move(normalized);
    normalizedValues->resize({count});
    if (count > 0) copy(*normalizedValues, entries.values);
  }
  const View<D> table = weight.view().narrow(1, first, bias.size(0));
  const View<D> b = bias.view();
  const Output<D> out(output, {sizes.size(0), b.size(0)}, {table, b, entries.values});
  sparseProduct<D>(out, entries, samples, table, b);
  out.commit();
}

// Gives gradWeight a row for each entry, and adds to gradBias.
template <class D>
void indexLinearGradients(AnyTensor<D> keys, Index offset, AnyTensor<D> values, AnyTensor<D> sizes,
                          AnyTensor<D> gradOutput, AnyTensor<D> gradWeight, AnyTensor<D> gradBias, AnyTensor<D> weight,
                          AnyTensor<D> bias, double scale) {
  const Index halves = stateColumns(weight, bias) > 0 ? 2 : 1;
  const Index width = bias.size(0);
  const SparseEntries<D> entries = keyedEntries(keys, offset, values, weight);
  const Index count = keys.count();
  const Picks<D> samples = checkedSamples(sizes, count);
  const View<D> dy = sparseGradOutput(gradOutput, sizes.size(0), width);
  requireShape("gradBias", gradBias, {width});
  if (count == 0) {
    accumulateBias(gradBias, scale, 1, dy);
    return gradWeight.resize({});
  }
  const Output<D> rows(gradWeight, {count, halves * width}, {dy, entries.values});
  for (Index half = 0; half < halves; ++half) {
    ops::RowUpdate update =
        entries.update(width, rowsOf(rows.narrow(1, half * width, width)), rowsOf(dy, samples), scale);
    update.action = ops::RowUpdate::Action::Replace;
    if (half < halves - 1) update.values = nullptr;
    runRowUpdate(weight.device, update);
  }
  accumulateBias(gradBias, scale, 1, dy);
  rows.commit();
}

// Completes an update whose target is the rows of `table` that the keys name, and runs it.
template <class D>
void stepKeys(ops::RowUpdate update, const View<D>& table, const Picks<D>& keys, double decay) {
  const Index first = table.size(1) - update.width;
  update.target = rowsOf(table.narrow(1, first, update.width), keys);
  if (first > 0) update.state = table.data;
  update.decay = decay;
  runRowUpdate(table.device, update);
}

// Both passes in one. A row decays once for each entry that names it.
template <class D>
void indexLinearFusedStep(AnyTensor<D> keys, Index offset, AnyTensor<D> values, AnyTensor<D> sizes,
                          AnyTensor<D> gradOutput, AnyTensor<D> weight, AnyTensor<D> bias, double decay,
                          double learningRate) {
  const bool normalizes = stateColumns(weight, bias) > 0;
  const Index width = bias.size(0);
  const SparseEntries<D> entries = keyedEntries(keys, offset, values, weight);
  const Picks<D> samples = checkedSamples(sizes, keys.count());
  const View<D> dy = sparseGradOutput(gradOutput, sizes.size(0), width);
  const Update<D> table(weight.view(), {dy, entries.values});
  ops::RowUpdate update = entries.update(width, {}, rowsOf(dy, samples), -learningRate);
  update.shiftSource = dy.data;
  stepKeys<D>(update, table, entries.keys, decay);
  if (normalizes && width == 1) {  // as in Torch7, these keys then rest until the next forward pass in training
    const ops::PickedRows rates = rowsOf(table.narrow(1, ops::KeyState::Rate, 1), entries.keys);
    update = entries.update(1, rates, rates);
    update.action = ops::RowUpdate::Action::Clear;
    runRowUpdate(weight.device, update);
  }
  accumulateBias(bias, -learningRate, 1, dy);
  table.commit();
}

// When Torch7's module joins the gradients of several passes, it declares only half the width that they have.
template <class D>
View<D> entryGradients(AnyTensor<D> gradWeight, Index count, Index halves, Index width) {
  const Dims shape{count, halves * width};
  if (gradWeight.hasShape({count, width}) && gradWeight.isContiguous() &&
      gradWeight.raw->storage->size - gradWeight.raw->storageOffset >= elementCount(shape)) {
    return {gradWeight.device, gradWeight.type, gradWeight.view().data, shape};
  }
  requireShape("gradWeight", gradWeight, shape);
  return gradWeight.view();
}

template <class D>
void indexLinearStep(AnyTensor<D> gradWeight, AnyTensor<D> gradBias, AnyTensor<D> weight, AnyTensor<D> bias,
                     AnyTensor<D> keys, Index offset, double decay, double learningRate) {
  const Index halves = stateColumns(weight, bias) > 0 ? 2 : 1;
  const Index width = bias.size(0);
  requireShape("gradBias", gradBias, {width});
  if (!keys.isEmpty()) {
    const Picks<D> picks = checkedKeys(keys, offset, weight);
    const View<D> rows = entryGradients(gradWeight, keys.count(), halves, width);
    const Update<D> table(weight.view(), {rows});
    const ops::RowUpdate update{.type = weight.type,
                                .count = keys.count(),
                                .width = width,
                                .source = rowsOf(rows.narrow(1, (halves - 1) * width, width)),
                                .scale = -learningRate,
                                .shiftSource = rows.data};
    stepKeys<D>(update, table, picks, decay);
    table.commit();
  }
  addScaled(bias, -learningRate, gradBias);
}

}  // namespace rk::nn
