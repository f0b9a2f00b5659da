// The resample engine: a rule for each axis (generic/ops/resample.hpp) says where an output element comes
// from, and its transpose is the backward pass. Views are as for the window engine.
//
// A device supplies runResample(), runGridSample() and runGridGradients().
#pragma once

#include "generic/engines/window.hpp"
#include "generic/ops/resample.hpp"

namespace rk {

template <class D>
void resample(const ops::Resampling& resampling, Direction direction, const View<D>& result, const View<D>& source) {
  runResample(result.device, resampling, direction, result, source);
}

// Here the rule is data. Images are batch x channels x height x width, with fewer than 2^31 pixels to a
// channel, and the grid is batch x outputHeight x outputWidth x 2, x before y.
template <class D>
void gridSample(const View<D>& output, const View<D>& input, const View<D>& grid) {
  runGridSample(output.device, output, input, grid);
}

template <class D>
void gridGradients(const View<D>& gradInput, const View<D>& gradGrid, const View<D>& gradOutput, const View<D>& input,
                   const View<D>& grid) {
  runGridGradients(gradInput.device, gradInput, gradGrid, gradOutput, input, grid);
}

}  // namespace rk
