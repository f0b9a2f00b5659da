// Accumulates the gradient of a parameter that holds one value for each channel, as a bias does.
#pragma once

#include "generic/engines/reduce.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::nn {

// gradient += scale * the reduction of the inputs over every dimension but `channels`. A negative
// `channels` keeps none. The caller has checked the gradient's element count.
template <class Reducer, class Gradient, class D, class... Others>
void accumulateChannels(const Reducer& reducer, const Gradient& gradient, double scale, int channels,
                        const View<D>& first, const Others&... others) {
  Dims kept = Dims::filled(first.rank(), 1);
  if (channels >= 0) kept[channels] = first.size(channels);
  const Temp<D> sums(first.device, ElementType::Double, kept);
  reduce(reducer, {sums}, first, others...);
  map(ops::AddScaled<double>{}, gradient, gradient, scale, sums);
}

template <class Gradient, class D>
void accumulateBias(const Gradient& gradBias, double scale, int channels, const View<D>& gradOutput) {
  if (gradOutput.type == ElementType::Double) {
    accumulateChannels(ops::Sum<double>{}, gradBias, scale, channels, gradOutput);
  } else {
    accumulateChannels(ops::Sum<float>{}, gradBias, scale, channels, gradOutput);
  }
}

}  // namespace rk::nn
