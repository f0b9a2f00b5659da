// The linear layer for inputs that list their non-zeros: as a matrix of (sample, index, value), or as a batch of
// matrices of (index, value). An entry of value zero is padding, whatever its index.
#pragma once

#include "generic/engines/gather.hpp"
#include "generic/nn/sparse_batch.hpp"

namespace rk::nn {

enum class SparseForm { Triples, BatchOfPairs };

// An empty input is a list of no triples.
template <class D>
SparseEntries<D> sparseEntries(SparseForm form, AnyTensor<D> input, AnyTensor<D> weight) {
  requireRank("weight", weight, 2);
  if (form == SparseForm::BatchOfPairs) {
    require(input.rank() == 3 && input.size(2) == 2, "input size must be batchsize x nnz x 2, but is {}",
            input.shape());
  } else if (input.isEmpty()) {
    return {{Temp<D>(input.device, ElementType::Long, {0}), indexBase}, Temp<D>(input.device, input.type, {0})};
  } else {
    require(input.rank() == 2 && input.size(1) == 3, "input must be in coo format, nnz x 3, but is {}", input.shape());
  }
  const int last = input.rank() - 1;
  const View<D> fields = input.view();
  Temp<D> values = copyOf(fields.select(last, fields.size(last) - 1));
  Temp<D> keys(input.device, ElementType::Long, values.shape);
  map(ops::Where<double>{}, keys, values, fields.select(last, fields.size(last) - 2), double(indexBase));
  return {checkedPicks("index", std::move(keys), indexBase, weight.size(1)), std::move(values), true};
}

template <class D>
Picks<D> sparseSamples(SparseForm form, AnyTensor<D> input, Index batch) {
  if (form == SparseForm::BatchOfPairs) {
    Temp<D> sizes(input.device, ElementType::Long, {batch});
    copy(sizes, input.size(1));
    return picksOfSizes(std::move(sizes));
  }
  if (input.isEmpty()) return {Temp<D>(input.device, ElementType::Long, {0}), indexBase};
  return checkedPicks("sample", copyOf(input.view().select(1, 0), ElementType::Long), indexBase, batch);
}

// Triples do not tell the size of the batch, so the caller gives the output its rows.
template <class D, SparseForm form>
void sparseLinearForward(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> weight, AnyTensor<D> bias) {
  const SparseEntries<D> entries = sparseEntries(form, input, weight);
  requireShape("bias", bias, {weight.size(0)});
  if (form == SparseForm::Triples) requireRank("output", output, 2);
  const Index batch = (form == SparseForm::Triples ? output : input).size(0);
  const Picks<D> samples = sparseSamples(form, input, batch);
  const View<D> table = weight.view().transpose();
  const View<D> b = bias.view();
  const Output<D> out(output, {batch, table.size(1)}, {table, b});
  sparseProduct<D>(out, entries, samples, table, b);
  out.commit();
}

// The decay is not scaled, and reaches every column.
template <class D, SparseForm form>
void sparseLinearAccumulate(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradWeight, AnyTensor<D> gradBias,
                            AnyTensor<D> weight, double decay, double scale) {
  const SparseEntries<D> entries = sparseEntries(form, input, weight);
  const Index width = weight.size(0);
  requireShape("gradWeight", gradWeight, weight.shape());
  requireShape("gradBias", gradBias, {width});
  const Index batch = form == SparseForm::BatchOfPairs ? input.size(0) : gradOutput.rank() > 1 ? gradOutput.size(0) : 1;
  const View<D> dy = sparseGradOutput(gradOutput, batch, width);
  const Picks<D> samples = sparseSamples(form, input, batch);
  if (decay != 0) addScaled(gradWeight, decay, weight);
  const Update<D> table(gradWeight.view().transpose(), {dy});
  runRowUpdate(input.device, entries.update(width, rowsOf(table, entries.keys), rowsOf(dy, samples), scale));
  accumulateBias(gradBias, scale, 1, dy);
  table.commit();
}

// Steps the bias, and the columns that the input names.
template <class D, SparseForm form>
void sparseLinearStep(AnyTensor<D> weight, AnyTensor<D> bias, AnyTensor<D> gradWeight, AnyTensor<D> gradBias,
                      AnyTensor<D> input, double learningRate) {
  const SparseEntries<D> entries = sparseEntries(form, input, weight);
  const Index width = weight.size(0);
  requireShape("gradWeight", gradWeight, weight.shape());
  requireShape("bias", bias, {width});
  requireShape("gradBias", gradBias, {width});
  const View<D> gradient = gradWeight.view().transpose();
  const Update<D> table(weight.view().transpose(), {gradient});
  ops::RowUpdate update =
      entries.update(width, rowsOf(table, entries.keys), rowsOf(gradient, entries.keys), -learningRate);
  update.action = ops::RowUpdate::Action::AddOnce;
  runRowUpdate(input.device, update);
  table.commit();
  addScaled(bias, -learningRate, gradBias);
}

// Zeroes the gradient of the bias, and of the columns that the input names.
template <class D, SparseForm form>
void sparseLinearClear(AnyTensor<D> gradWeight, AnyTensor<D> gradBias, AnyTensor<D> input) {
  const SparseEntries<D> entries = sparseEntries(form, input, gradWeight);
  requireShape("gradBias", gradBias, {gradWeight.size(0)});
  const Update<D> table(gradWeight.view().transpose(), {});
  const ops::PickedRows rows = rowsOf(table, entries.keys);
  ops::RowUpdate update = entries.update(table.size(1), rows, rows);
  update.action = ops::RowUpdate::Action::Clear;
  runRowUpdate(input.device, update);
  table.commit();
  copy(gradBias, 0.0);
}

}  // namespace rk::nn
