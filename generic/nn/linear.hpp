// The fully connected layer. A vector is a batch of one row.
#pragma once

#include "generic/engines/contract.hpp"
#include "generic/engines/output.hpp"
#include "generic/nn/checks.hpp"
#include "generic/nn/gradients.hpp"

namespace rk::nn {

// `weight` may be the weight's gradient.
template <class D>
Dims linearOutputShape(AnyTensor<D> input, AnyTensor<D> weight) {
  require(input.rank() == 1 || input.rank() == 2, "input must be vector or matrix, but is {}", input.shape());
  requireRank("weight", weight, 2);
  requireSize("input", input, input.rank() - 1, weight.size(1));
  return Dims(input.shape()).with(input.rank() - 1, weight.size(0));
}

template <class D>
void linearForward(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> weight, Maybe<D> bias) {
  const Dims shape = linearOutputShape(input, weight);
  if (bias) requireCount("bias", *bias, weight.size(0));
  const View<D> x = asBatch(input.view(), 1);
  const View<D> w = weight.view();
  const Output<D> out(output, shape, {x, w, bias.value_or(weight)});
  const View<D> y = asBatch(out, 1);
  if (bias) {
    contract("nk,ok->no", y, x, w, Blend::onto(reshaped(bias->view(), {w.size(0)}).expand(y.shape)));
  } else {
    contract("nk,ok->no", y, x, w);
  }
  out.commit();
}

template <class D>
void linearBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, Maybe<D> gradInput, AnyTensor<D> weight) {
  if (!gradInput) return;
  requireShape("gradOutput", gradOutput, linearOutputShape(input, weight));
  const View<D> dy = asBatch(gradOutput.view(), 1);
  const View<D> w = weight.view();
  const Output<D> out(*gradInput, input.shape(), {dy, w});
  contract("no,ok->nk", asBatch(out, 1), dy, w);
  out.commit();
}

template <class D, class C>
void linearAccumulate(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradWeight, Maybe<D> gradBias,
                      double scale) {
  requireShape("gradOutput", gradOutput, linearOutputShape(input, gradWeight));
  if (gradBias) requireCount("gradBias", *gradBias, gradWeight.size(0));
  const View<D> x = asBatch(input.view(), 1);
  const View<D> dy = asBatch(gradOutput.view(), 1);
  const Update<D> dw(gradWeight.view(), {x, dy});
  if (x.size(0) == 1) {  // one sample leaves nothing to sum
    map(ops::AddProduct<C>{}, dw, dw, C(scale), dy.transpose().expand(dw.shape), x.expand(dw.shape));
    if (gradBias) map(ops::AddScaled<C>{}, *gradBias, *gradBias, C(scale), dy);
  } else {
    contract("no,nk->ok", dw, dy, x, Blend::onto(dw, scale));
    if (gradBias) accumulateBias(*gradBias, scale, 1, dy);
  }
  dw.commit();
}

// One 1 for each row. The layer itself has no use for it.
template <class D>
void linearOnes(AnyTensor<D> input, AnyTensor<D> ones) {
  requireElements("input", input);
  if (ones.count() == input.size(0)) return;
  ones.resize({input.size(0)});
  copy(ones, 1.0);
}

}  // namespace rk::nn
