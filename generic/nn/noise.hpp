// The layers that draw random numbers: one draw for each element that needs one, in logical order.
#pragma once

#include "generic/engines/random.hpp"
#include "generic/engines/selection.hpp"
#include "generic/nn/activations.hpp"

namespace rk::nn {

// Zero, or with probability `keep` either one or what restores the mean.
template <class D, class C, class Generator>
void drawDropoutNoise(AnyTensor<D> noise, double keep, bool rescale, Generator& generator) {
  draw(noise, generator, distribution::bernoulli(keep, rescale ? C(1) / C(keep) : 1));
}

template <class D, class C, class Generator>
void randomLeakForward(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> noise, C lower, C upper, bool train,
                       bool inPlace, Generator* generator) {
  if (!train) return activate<ops::Leaky, C>(input, output, inPlace, C((lower + upper) / 2));
  require(generator != nullptr, "generator must not be null");
  if (input.isEmpty()) return output.resize({});
  const Temp<D> leaks(input.device, ElementType::Byte, input.shape());
  map(ops::LessOrEqual<C>{}, leaks, input, C(0));
  const Selection<D> selection(leaks);
  const Output<D> slopes(noise, input.shape(), {input});
  copy(slopes, C(1));
  if (selection.count() > 0) {
    const Temp<D> drawn(input.device, input.type, {selection.count()});
    draw(drawn, *generator, distribution::uniform(lower, upper));
    selection.expand(slopes, drawn);
  }
  slopes.commit();
  activate<ops::Multiply, C>(input, output, inPlace, noise);
}

template <class D, class C>
void randomLeakBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> noise,
                        C lower, C upper, bool train, bool inPlace) {
  constexpr double narrowestRange = 1e-6;  // below it, the slope counts as fixed
  if (!train || upper - lower <= narrowestRange) {
    return backpropagate<ops::LeakySlopeInPlace, C>(input, gradOutput, gradInput, inPlace, C((lower + upper) / 2));
  }
  requireCount("noise", noise, input.count());
  backpropagate<ops::Multiply, C>(noise, gradOutput, gradInput, inPlace);
}

}  // namespace rk::nn
