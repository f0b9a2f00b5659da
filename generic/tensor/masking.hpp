// Functions of byte masks, which need as many elements as the tensor that they mask, in any shape.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/engines/selection.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::tensor {

template <class D>
Selection<D> checkedSelection(AnyTensor<D> masked, AnyTensor<D> mask) {
  requireSameCount({masked, mask});
  Selection<D> selection(mask.view());
  require(selection.isBinary(), "Mask tensor can take 0 and 1 values only");
  return selection;
}

// C is the type that the elements are computed in.
template <class C, class D>
void maskedFill(AnyTensor<D> target, AnyTensor<D> mask, C value) {
  if (checkedSelection(target, mask).count() > 0) map(ops::Where<C>{}, target, mask, value, target);
}

template <class D>
void maskedCopy(AnyTensor<D> target, AnyTensor<D> mask, AnyTensor<D> source) {
  require(target.count() == mask.count(), "Number of elements of destination tensor != Number of elements in mask");
  const Selection<D> selection = checkedSelection(target, mask);
  require(selection.count() <= source.count(), "Number of elements of src < number of ones in mask");
  const Update<D> updated(target.view(), {mask, source});
  selection.expand(updated, source.view());
  updated.commit();
}

template <class D>
void maskedSelect(AnyTensor<D> result, AnyTensor<D> source, AnyTensor<D> mask) {
  const Selection<D> selection = checkedSelection(source, mask);
  if (selection.count() == 0) return result.resize({});
  const Output<D> output(result, {selection.count()}, {source, mask});
  selection.compress(output, source.view());
  output.commit();
}

template <class C, class D>
void nonzero(AnyTensor<D> subscripts, AnyTensor<D> input) {
  const Temp<D> mask(input.device, ElementType::Byte, input.shape());
  map(ops::NotEqual<C>{}, mask, input, C{0});
  const Selection<D> selection(mask);
  if (selection.count() == 0) return subscripts.resize({});
  const Output<D> output(subscripts, {selection.count(), input.rank()});
  selection.locate(output);
  output.commit();
}

template <class D>
Index countSet(AnyTensor<D> mask) {
  requireArg(!mask.isEmpty(), 1, "empty Tensor");
  return Selection<D>(mask.view()).count();
}

template <class D>
bool allSet(AnyTensor<D> mask) {
  return countSet(mask) == mask.count();
}

template <class D>
bool anySet(AnyTensor<D> mask) {
  return countSet(mask) > 0;
}

}  // namespace rk::tensor
