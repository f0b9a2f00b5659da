// Copies between an image and the matrix of its windows. No layer of ours needs one, but other libraries call these.
#pragma once

#include "generic/engines/convolution.hpp"
#include "generic/nn/checks.hpp"
#include "generic/nn/gradients.hpp"

namespace rk::nn {

// Each list is height, then width.
struct Unfolding {
  Index planes;
  Dims kernel, stride, padding, input, output;

  Dims imageShape() const { return {planes, input[0], input[1]}; }
  Dims windowsShape() const { return {planes, kernel[0], kernel[1], output[0], output[1]}; }
  // The part of the padded image that the windows cover.
  Dims coveredShape() const {
    return {planes, (output[0] - 1) * stride[0] + kernel[0], (output[1] - 1) * stride[1] + kernel[1]};
  }

  void check() const {
    requirePositive("nInputPlane", planes);
    for (int a = 0; a < 2; ++a) {
      requirePositive("kernel size", kernel[a]);
      requirePositive("stride", stride[a]);
      requirePositive("input size", input[a]);
      requirePositive("output size", output[a]);
    }
  }

  template <class D>
  View<D> windowsOf(const View<D>& covered) const {
    return covered.unfold(1, kernel[0], stride[0]).unfold(2, kernel[1], stride[1]).permute({0, 3, 4, 1, 2});
  }
};

namespace detail {

// The elements that stand for an array of `shape`. Callers may hand over a contiguous buffer that is larger.
template <class D>
View<D> leadingElements(const char* name, AnyTensor<D> tensor, const Dims& shape) {
  const Index count = contiguousStrides(shape)[0] * shape[0];
  if (tensor.isContiguous() && tensor.count() > count)
    return tensor.view().reshape({tensor.count()}).narrow(0, 0, count);
  requireCount(name, tensor, count);
  return tensor.view();
}

}  // namespace detail

template <class D>
void unfoldedCopy(AnyTensor<D> finput, AnyTensor<D> input, const Unfolding& unfolding) {
  unfolding.check();
  const View<D> result = detail::leadingElements("finput", finput, unfolding.windowsShape());
  const Temp<D> image =
      reshaped(detail::leadingElements("input", input, unfolding.imageShape()), unfolding.imageShape());
  const Temp<D> covered(input.device, input.type, unfolding.coveredShape());
  copyPadded<D>(covered, image, {0, unfolding.padding[0], unfolding.padding[1]});
  copy(result, unfolding.windowsOf<D>(covered));
}

// Adds every window to the place that it was copied from.
template <class D, class T>
void unfoldedAccumulate(AnyTensor<D> finput, AnyTensor<D> input, const Unfolding& unfolding) {
  unfolding.check();
  const Dims shape = unfolding.windowsShape();
  const Temp<D> source = reshaped(detail::leadingElements("finput", finput, shape), shape);
  const View<D> result = detail::leadingElements("input", input, unfolding.imageShape());

  const Temp<D> covered(input.device, typeOf<T>, unfolding.coveredShape());
  const View<D> windows = unfolding.windowsOf<D>(covered);
  copy(covered, 0);
  for (Index row = 0; row < shape[1]; ++row) {
    for (Index column = 0; column < shape[2]; ++column) {
      const View<D> tap = windows.select(1, row).select(1, column);
      map(ops::Add<T>{}, tap, tap, source.select(1, row).select(1, column));
    }
  }
  const Temp<D> sums(input.device, typeOf<T>, unfolding.imageShape());
  copyPadded<D>(sums, covered, {0, -unfolding.padding[0], -unfolding.padding[1]});
  map(ops::Add<T>{}, result, result, sums);
}

}  // namespace rk::nn
