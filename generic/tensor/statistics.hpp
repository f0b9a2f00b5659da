// Moments, norms and histograms, for floating types. R is the type that the elements are computed in.
#pragma once

#include "generic/engines/gather.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/tensor/reductions.hpp"

namespace rk::tensor {

// Calls use(operand) with a statistic of the source that find(result) computes for each of `results`, laid
// over the source. As everywhere below, `results` has size one in the dimensions to reduce, or is one number.
template <class R, class D, class Find, class Use>
void withStatistic(const Operand& results, const View<D>& source, const Find& find, const Use& use) {
  if (results.isScalar()) {
    R statistic{};
    find(operandOf(statistic));
    return use(operandOf(statistic));
  }
  const Temp<D> statistics(source.device, typeOf<R>, results.shape());
  find(statistics);
  use(statistics.expand(source.shape));
}

template <class R, class D>
Wide<R> mean(AnyTensor<D> input) {
  requireArg(!input.isEmpty(), 1, "empty Tensor");
  return total<ops::Mean<R>>(input);
}

template <class R, class D>
void spreadsOf(const Operand& results, const View<D>& source, bool biased, bool takesRoot) {
  const auto about = [&](const Operand& pivots) {
    reduce(ops::Spread<R>{{}, biased ? 0.0 : 1.0, takesRoot}, {results}, source, pivots);
  };
  if constexpr (std::is_same_v<R, double>) {
    const auto findMeans = [&](const Operand& means) { reduce(ops::Mean<R>{}, {means}, source); };
    withStatistic<R>(results, source, findMeans, about);
  } else {  // the sums have so many digits to spare that the first element will do, which saves a pass
    View<D> first = source;
    for (int d = 0; d < source.rank(); ++d) {
      if (results.isScalar() || results.size[d] == 1) first.strides[d] = 0;
    }
    about(first);
  }
}

// The variance, or the standard deviation if it takes the root.
template <class R, bool takesRoot, class D>
double spread(AnyTensor<D> input, bool biased) {
  requireArg(!input.isEmpty(), 1, "empty Tensor");
  double result = 0;
  spreadsOf<R>(operandOf(result), input.view(), biased, takesRoot);
  return result;
}

template <class R, bool takesRoot, class D>
void spreadAlong(AnyTensor<D> result, AnyTensor<D> input, int dimension, bool biased, bool keepDimension) {
  collapse(result, input, dimension, 3, keepDimension,
           [&](const View<D>& spreads, const View<D>& source) { spreadsOf<R>(spreads, source, biased, takesRoot); });
}

// The norms of source - origin.
template <class R, class D>
void distancesOf(const Operand& results, const View<D>& source, const Operand& origin, double power) {
  if (power == 0) return reduce(ops::HammingDistance<R>{}, {results}, source, origin);
  if (power == 1) return reduce(ops::TaxicabDistance<R>{}, {results}, source, origin);
  if (power == 2) return reduce(ops::EuclideanDistance<R>{}, {results}, source, origin);
  const auto findDominant = [&](const Operand& dominant) {
    if (power > 0) return reduce(ops::GreatestDistance<R>{}, {dominant}, source, origin);
    reduce(ops::LeastDistance<R>{}, {dominant}, source, origin);
  };
  if (std::isinf(power)) return findDominant(results);
  withStatistic<R>(results, source, findDominant, [&](const Operand& dominant) {
    reduce(ops::PowerDistance<R>{power}, {results}, source, origin, dominant);
  });
}

template <class R, class D>
void normsOf(const Operand& results, const View<D>& source, double power) {
  distancesOf<R>(results, source, operandOf(R{0}), power);
}

template <class R, class D>
double distance(AnyTensor<D> a, AnyTensor<D> b, double power) {
  double result = 0;
  distancesOf<R>(operandOf(result), a.view(), b, power);
  return result;
}

template <class R, class D>
double norm(AnyTensor<D> input, double power) {
  double result = 0;
  normsOf<R>(operandOf(result), input.view(), power);
  return result;
}

template <class R, class D>
void normAlong(AnyTensor<D> result, AnyTensor<D> input, double power, int dimension, bool keepDimension) {
  collapse(result, input, dimension, 3, keepDimension,
           [&](const View<D>& norms, const View<D>& source) { normsOf<R>(norms, source, power); });
}

// Scales down each slice along the dimension whose norm is above the limit.
template <class R, class D>
void renorm(AnyTensor<D> result, AnyTensor<D> input, double power, int dimension, double limit) {
  requireDimension(input, dimension, 3);
  requireArg(power > 0, 2, "non-positive-norm not supported");
  requireArg(input.rank() > 1, 1, "need at least 2 dimensions, got {} dimensions", input.rank());
  const View<D> source = input.view();
  const Dims perSlice = Dims::filled(source.rank(), 1).with(dimension, source.size(dimension));
  const Temp<D> norms(source.device, ElementType::Double, perSlice);
  const Temp<D> factors(source.device, typeOf<R>, perSlice);
  normsOf<R>(norms, source, power);
  map(ops::ShrinkFactor<double>{}, factors, norms, limit);
  mapInto(ops::Multiply<R>{}, result, source, factors.expand(source.shape));
}

// Writes each element's bin. A range of no width stands for that of the elements.
template <class R, class D>
void findBins(const View<D>& bins, AnyTensor<D> input, Index binCount, R low, R high) {
  if (low == high) {
    requireArg(!input.isEmpty(), 2, "tensor must have one dimension");
    const auto bounds = reduceAll(ops::Bounds<R>{}, input);
    const R margin = bounds[0] == bounds[1] ? 1 : 0;
    low = bounds[0] - margin;
    high = bounds[1] + margin;
  }
  require(!std::isinf(low) && !std::isinf(high), "the range of a histogram must be finite, got {} to {}", low, high);
  if (std::isinf(high - low) || binCount >= Index{1} << std::numeric_limits<float>::digits) {
    return map(ops::BinOf<double>{low, high, double(binCount)}, bins, input);
  }
  map(ops::BinOf<R>{low, high, R(binCount)}, bins, input);
}

// Counts the input's elements, in as many equal parts as `shape` has rows.
template <class R, class D>
void countBins(AnyTensor<D> result, const Dims& shape, AnyTensor<D> input, R low, R high) {
  const Index binCount = shape.back();
  requireArg(binCount > 0 && binCount < ops::highest<Index>, 3, "the number of bins must be positive");
  const Index rows = shape.rank() == 2 ? shape[0] : 1;
  const Index length = input.count() / rows;
  const Temp<D> bins(input.device, ElementType::Long, {rows, length});
  findBins<R, D>(bins, input, binCount, low, high);
  // A long row is counted in stretches, which can proceed side by side. What they leave over goes to the first.
  const Index stretches = length / binCount >= 1024 ? 16 : 1;
  const Index even = length - length % stretches;
  const Temp<D> partial(input.device, ElementType::Long, {rows, stretches, binCount + 1});
  copy(partial, Index{0});
  scatterAdd<D>(partial, 2, bins.narrow(1, 0, even).split(1, stretches), Index{1});
  scatterAdd<D>(partial.select(1, 0), 1, bins.narrow(1, even, length - even), Index{1});
  const Output<D> output(result, shape);
  reduce(ops::Sum<long>{}, {output.reshape({rows, 1, binCount})}, partial.narrow(2, 0, binCount));
  output.commit();
}

template <class R, class D>
void histogram(AnyTensor<D> result, AnyTensor<D> input, Index binCount, R low, R high) {
  countBins(result, {binCount}, input, low, high);
}

template <class R, class D>
void rowHistograms(AnyTensor<D> result, AnyTensor<D> input, Index binCount, R low, R high) {
  requireArg(input.rank() == 2, 2, "invalid dimension {}, the input must be a 2d tensor", input.rank());
  countBins(result, {input.size(0), binCount}, input, low, high);
}

}  // namespace rk::tensor
