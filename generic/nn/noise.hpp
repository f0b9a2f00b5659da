// The layers that draw random numbers: one draw for each element that needs one, in logical order.
#pragma once

#include "generic/engines/random.hpp"
#include "generic/nn/activations.hpp"

namespace rk::nn {

// Zero, or with probability `keep` either one or what restores the mean.
template <class D, class C, class Generator>
void drawDropoutNoise(AnyTensor<D> noise, double keep, bool rescale, Generator& generator) {
  draw(noise, generator, distribution::bernoulli(keep, rescale ? C(1) / C(keep) : 1));
}

}  // namespace rk::nn
