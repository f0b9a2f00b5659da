// Padding, upsampling and grid sampling, each written once for every rank.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/engines/resample.hpp"
#include "generic/nn/checks.hpp"

namespace rk::nn {

// A layer that changes the size of the last two or three axes, listed outermost first.
struct Resizing {
  // The output's size is input * scale + before + after.
  struct Axis {
    Index before = 0;
    Index after = 0;
    Index scale = 1;
  };
  struct Fitted {
    ops::Resampling resampling;
    Dims shape;
  };

  ops::ResampleAxis::Rule rule;
  int axes;
  Axis axis[ops::planeAxes];

  static Resizing nearest(int axes, Index scale) {
    return {ops::ResampleAxis::Nearest, axes, {{0, 0, scale}, {0, 0, scale}, {0, 0, scale}}};
  }
  static Resizing linear(std::initializer_list<Index> sizes) {
    Resizing resizing{ops::ResampleAxis::Linear, 0, {}};
    for (const Index size : sizes) resizing.axis[resizing.axes++] = {0, size, 0};
    return resizing;
  }

  Fitted fit(const Layout& input) const {
    requireRank("input", input, axes + 1, axes + 2);
    Fitted fitted{{}, input.shape};
    for (int a = 0; a < axes; ++a) {
      const auto [before, after, scale] = axis[a];
      Index& size = fitted.shape[input.rank() - axes + a];
      if (rule == ops::ResampleAxis::Nearest) requirePositive("scale_factor", scale);
      require(rule != ops::ResampleAxis::Reflect || larger(before, after) < size,
              "padding of {} and {} is too wide to reflect an input of {}", before, after, input.shape);
      Index output = 0;
      require(!__builtin_mul_overflow(size, scale, &output) && (output += before + after) > 0,
              "input of {} would give an output size of {}", input.shape, output);
      fitted.resampling.axis[ops::planeAxes - axes + a] = {rule, size, output, before};
      size = output;
    }
    return fitted;
  }
};

template <class D>
void resampleInto(AnyTensor<D> result, const Dims& shape, const ops::Resampling& resampling, Direction direction,
                  const View<D>& source) {
  const Output<D> values(result, shape, {source});
  resample(resampling, direction, values, source);
  values.commit();
}

template <class D>
void resizePlanes(AnyTensor<D> input, AnyTensor<D> output, Resizing resizing) {
  const View<D> source = input.view();
  const auto [resampling, shape] = resizing.fit(source);
  resampleInto(output, shape, resampling, Direction::Forward, source);
}

template <class D>
void transposedResize(const Layout& input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, const Resizing& resizing) {
  const auto [resampling, shape] = resizing.fit(input);
  requireShape("gradOutput", gradOutput, shape);
  resampleInto(gradInput, input.shape, resampling, Direction::Transposed, gradOutput.view());
}

template <class D>
void resizePlanesBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, Resizing resizing) {
  transposedResize(input.view(), gradOutput, gradInput, resizing);
}

// For the calls that are given only the input's sizes. A batch of one may lack its dimension.
template <class D>
void interpolateBackward(AnyTensor<D> gradOutput, AnyTensor<D> gradInput, Dims inputSizes, Resizing resizing) {
  Layout input;
  input.shape = inputSizes;
  for (const Index size : inputSizes) requirePositive("input size", size);
  if (input.size(0) == 1 && gradOutput.rank() == input.rank() - 1) input.shape.erase(0);
  transposedResize(input, gradOutput, gradInput, resizing);
}

template <class D>
Dims sampledShape(const View<D>& input, const View<D>& grid) {
  requireRank("input", input, 4);
  requireRank("grid", grid, 4);
  requireShape("grid", grid, {input.size(0), grid.size(1), grid.size(2), 2});
  require(input.size(2) * input.size(3) < INT_MAX, "input of {} is too large to sample", input.shape);
  return {input.size(0), input.size(1), grid.size(1), grid.size(2)};
}

template <class D>
void sampleGrid(AnyTensor<D> input, AnyTensor<D> grid, AnyTensor<D> output) {
  const View<D> images = input.view();
  const View<D> points = grid.view();
  const Output<D> values(output, sampledShape(images, points), {images, points});
  gridSample(values, images, points);
  values.commit();
}

template <class D>
void sampleGridBackward(AnyTensor<D> input, AnyTensor<D> gradInput, AnyTensor<D> grid, AnyTensor<D> gradGrid,
                        AnyTensor<D> gradOutput) {
  const View<D> images = input.view();
  const View<D> points = grid.view();
  const View<D> gradient = gradOutput.view();
  requireShape("gradOutput", gradient, sampledShape(images, points));
  const Output<D> ofImages(gradInput, images.shape, {images, points, gradient});
  const Output<D> ofPoints(gradGrid, points.shape, {images, points, gradient, ofImages});
  gridGradients(ofImages, ofPoints, gradient, images, points);
  ofImages.commit();
  ofPoints.commit();
}

}  // namespace rk::nn
