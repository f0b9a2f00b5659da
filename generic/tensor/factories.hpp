// Functions that make a tensor from a few numbers.
#pragma once

#include "generic/engines/scan.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/tensor/results.hpp"

namespace rk::tensor {

template <int value, class D>
void filled(AnyTensor<D> result, Sizes sizes) {
  result.fit(ShapeRequest(sizes, nullptr).shape);
  copy(result, value);
}

template <int value, class D>
void filledLike(AnyTensor<D> result, AnyTensor<D> model) {
  filled<value>(result, model.shape());
}

// Square, unless the number of columns is positive.
template <class D>
void eye(AnyTensor<D> result, Index rows, Index columns) {
  requireArg(rows > 0, 1, "invalid argument: the number of rows must be positive");
  const Output<D> output(result, {rows, columns > 0 ? columns : rows});
  copy(output, 0);
  copy(diagonalOf<D>(output), 1);
  output.commit();
}

// A result with the right number of elements keeps its shape. Any other becomes a vector.
template <class D>
Output<D> sequenceOutput(AnyTensor<D> result, Index count) {
  return {result, result.count() == count ? Dims(result.shape()) : Dims{count}};
}

template <class D, class W>
void generateInto(AnyTensor<D> result, Index count, const ops::Progression<W>& progression) {
  const Output<D> output = sequenceOutput(result, count);
  generate<D>(output, progression);
  output.commit();
}

template <class W>
void requireRange(W first, W last, W step) {
  requireArg(step > 0 || step < 0, 3, "step must be a non-null number");
  requireArg(step > 0 ? last >= first : last <= first, 2, "upper bound and larger bound incoherent with step sign");
  requireArg((double(last) - double(first)) / double(step) < 0x1p62, 2, "the range has too many elements");
}

// Wide enough for the distance between any two W.
template <class W>
using Span = std::conditional_t<isFloating<W>, W, __int128>;

// Includes `last`, if a step lands on it. W is long or double.
template <class W, class D>
void range(AnyTensor<D> result, W first, W last, W step) {
  requireRange(first, last, step);
  generateInto(result, Index((Span<W>{last} - first) / step + 1), ops::Progression<W>{first, step});
}

// Stops short of `end`.
template <class W, class D>
void rangeBefore(AnyTensor<D> result, W first, W end, W step) {
  requireRange(first, end, step);
  bool landsOnEnd = false;
  if constexpr (isFloating<W>) {
    landsOnEnd = std::fmod(end - first, step) == 0;
  } else {
    landsOnEnd = (Span<W>{end} - first) % step == 0;
  }
  range(result, first, landsOnEnd ? end - step : end, step);
}

inline ops::Progression<double> evenlySpaced(double first, double last, Index count) {
  requireArg(count > 1 || (count == 1 && first == last), 3, "invalid number of points");
  if (count == 1) return {first, 0};
  return {first, last - first, double(count - 1)};
}

template <class D>
void linspace(AnyTensor<D> result, double first, double last, Index count) {
  generateInto(result, count, evenlySpaced(first, last, count));
}

template <class D>
void logspace(AnyTensor<D> result, double first, double last, Index count) {
  const ops::Progression<double> progression = evenlySpaced(first, last, count);
  const Temp<D> exponents(result.device, ElementType::Double, {count});
  generate<D>(exponents, progression);
  const Output<D> output = sequenceOutput(result, count);
  map(ops::Power<double>{}, output, 10.0, exponents);
  output.commit();
}

}  // namespace rk::tensor
