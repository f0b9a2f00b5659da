// The functions that fill tensors with random values. G is the device's generator.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/engines/random.hpp"
#include "generic/engines/reduce.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::tensor {

// `make` is one of the functions in rk::distribution.
template <auto make, class D, class G, class... Parameters>
void sample(AnyTensor<D> result, G& generator, Parameters... parameters) {
  draw(result, generator, make(parameters...));
}

// rand and randn.
template <auto make, class D, class G>
void sampleStandard(AnyTensor<D> result, G& generator, Sizes shape) {
  result.resize(shape);
  draw(result, generator, make(0, 1));
}

// From zero up to where the type stops holding every whole number.
template <class D, class T, class G>
void randomWhole(Tensor<D, T> result, G& generator) {
  constexpr int digits = std::is_same_v<T, Half> ? 11 : std::numeric_limits<T>::digits;
  draw(result, generator, distribution::integer(0, (1UL << digits) + isFloating<T>));
}

template <class D, class G>
void randomBetween(AnyTensor<D> result, G& generator, long first, long end) {
  requireArg(end > first, 2, "max must be greater than min");
  draw(result, generator, distribution::integer(first, static_cast<unsigned long>(end) - first));
}

template <class D, class G>
void randomBelow(AnyTensor<D> result, G& generator, long end) {
  requireArg(end > 0, 1, "max must be positive");
  randomBetween(result, generator, 0, end);
}

template <class D, class G>
Temp<D> drawUnits(D device, G& generator, const Dims& shape) {
  Temp<D> units(device, ElementType::Double, shape);
  draw(units, generator, distribution::uniform(0, 1));
  return units;
}

template <class D, class P, class G>
void bernoulliEach(AnyTensor<D> result, G& generator, Tensor<D, P> probabilities) {
  requireSameCount({result, probabilities});
  const auto bounds = reduceAll(ops::Bounds<ops::Reduced<P>>{}, probabilities);
  requireArg(bounds[0] >= 0 && bounds[1] <= 1, 3, "probabilities must be >= 0 and <= 1");
  map(ops::LessOrEqual<double>{}, result, drawUnits(result.device, generator, result.shape()), probabilities);
}

// Each of `mean` and `deviation` is a tensor or a number, and at least one is a tensor.
template <class D, class T, class G, class Mean, class Deviation>
void normalEach(Tensor<D, T> result, G& generator, Mean mean, Deviation deviation) {
  const Operand shaped = std::is_class_v<Mean> ? operandOf(mean) : operandOf(deviation);
  if constexpr (std::is_class_v<Deviation>) requireSameCount({shaped, deviation});
  const Temp<D> noise(result.device, computeType(result.type), shaped.shape());
  if constexpr (std::is_class_v<Deviation>) {
    draw(noise, generator, distribution::normal(0, 1));
    mapInto(ops::AddScaled<Compute<T>>{}, result, mean, noise, deviation);
  } else {
    draw(noise, generator, distribution::normal(0, deviation));
    mapInto(ops::Add<Compute<T>>{}, result, mean, noise);
  }
}

template <class D, class G>
void permutation(AnyTensor<D> result, G& generator, Index count) {
  requireArg(count > 0, 1, "must be strictly positive");
  const Temp<D> order(result.device, ElementType::Long, {count});
  runPermutation(result.device, generator, order);
  copyInto(result, order);
}

template <class D, class G>
void multinomial(AnyTensor<D> result, G& generator, AnyTensor<D> probabilities, Index samples, bool withReplacement) {
  const int rank = probabilities.rank();
  requireArg(rank == 1 || rank == 2, 2, "probabilities must be a vector or a matrix, not {}", probabilities.shape());
  requireArg(samples > 0, 2, "cannot sample n_sample <= 0 samples");
  requireArg(withReplacement || samples <= probabilities.size(rank - 1), 2,
             "cannot sample n_sample > prob_dist:size({}) samples without replacement", rank);
  const Temp<D> picks(result.device, ElementType::Long, Dims(probabilities.shape()).with(rank - 1, samples));
  runMultinomial(result.device, picks, contiguous(probabilities.view(), ElementType::Double),
                 drawUnits(result.device, generator, picks.shape), withReplacement);
  copyInto(result, picks);
}

template <class D>
void aliasSetup(AnyTensor<D> probabilities, AnyTensor<D> aliases, AnyTensor<D> thresholds) {
  const D device = probabilities.device;
  const Temp<D> aliasValues(device, ElementType::Long, {probabilities.count()});
  const Temp<D> thresholdValues(device, ElementType::Double, aliasValues.shape);
  runAliasSetup(device, aliasValues, thresholdValues, contiguous(probabilities.view(), ElementType::Double));
  copyInto(aliases, aliasValues);
  copyInto(thresholds, thresholdValues);
}

template <class D, class G>
void aliasDraw(AnyTensor<D> result, G& generator, AnyTensor<D> aliases, AnyTensor<D> thresholds) {
  requireArg(!aliases.isEmpty() && aliases.count() == thresholds.count(), 3,
             "size mismatch between the aliases {} and their thresholds {}", aliases.shape(), thresholds.shape());
  const Temp<D> picks(result.device, ElementType::Long, result.shape());
  runAliasDraw(result.device, picks, contiguous(aliases.view()), contiguous(thresholds.view(), ElementType::Double),
               drawUnits(result.device, generator, {result.count(), 2}));
  copy(result, picks);
}

}  // namespace rk::tensor
