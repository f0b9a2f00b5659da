// The criteria that compare an input and a target element by element. C is the type to compute in.
#pragma once

#include "generic/engines/reduce.hpp"
#include "generic/nn/checks.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/losses.hpp"

namespace rk::nn {

template <class D>
void storeNumber(AnyTensor<D> result, double value) {
  result.fit({1});
  copy(result, value);
}

// What the sum is divided by.
template <class D>
double divisorOf(AnyTensor<D> input, AnyTensor<D> target, bool average) {
  requireCount("target", target, input.count());
  return average ? double(input.count()) : 1;
}

// The settings are numbers or operands.
template <class Loss, class D, class... Settings>
void lossForward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> output, bool average, Settings... settings) {
  const double divisor = divisorOf(input, target, average);
  const auto state = reduceAll(Loss{}, input, target, settings...);
  if constexpr (Loss::fields > 1) {
    require(state[1] == 0, "input value should be between 0~1, but {} of them are not", state[1]);
  }
  storeNumber(output, state[0] / divisor);
}

template <class Slope, class D, class... Settings>
void lossBackward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> gradInput, bool average, Settings... settings) {
  mapInto(Slope{}, gradInput, input, target, 1 / divisorOf(input, target, average), settings...);
}

inline constexpr double unitWeight = 1;

// One weight for each element, or the number one.
template <class D>
Operand elementWeights(AnyTensor<D> input, const Maybe<D>& weights) {
  if (!weights) return operandOf(unitWeight);
  requireCount("weights", *weights, input.count());
  return *weights;
}

template <class Loss, class D>
void weightedLossForward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> output, bool average, Maybe<D> weights) {
  lossForward<Loss>(input, target, output, average, elementWeights(input, weights));
}

template <class Slope, class D>
void weightedLossBackward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> gradInput, bool average,
                          Maybe<D> weights) {
  lossBackward<Slope>(input, target, gradInput, average, elementWeights(input, weights));
}

template <class D, class C>
void l1Forward(AnyTensor<D> input, AnyTensor<D> output) {
  storeNumber(output, reduceAll(ops::AbsLoss<C>{}, input, C(0))[0]);
}

template <class D, class C>
void l1Backward(AnyTensor<D> input, Maybe<D> gradOutput, AnyTensor<D> gradInput) {
  if (gradOutput) requireCount("gradOutput", *gradOutput, input.count());
  mapInto(ops::Sign<C>{}, gradInput, input);
}

}  // namespace rk::nn
