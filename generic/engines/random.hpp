// The random engine: fills a view of any type and strides, in logical order, from a device's generator.
//
//   draw(noise, generator, distribution::uniform(lower, upper));
//
// A device supplies runDraw(device, generator, distribution, result) for contiguous results, and for
// generic/tensor/random.hpp the samplers that TH/cpu/sampling.hpp declares.
#pragma once

#include "generic/engines/map.hpp"
#include "generic/ops/distributions.hpp"

namespace rk {

// Each of these checks its parameters.
namespace distribution {

// `range` whole numbers from `first` on.
inline Distribution integer(long first, unsigned long range) {
  return {.kind = Distribution::Kind::Integer, .first = first, .range = range};
}

// `success` with probability p, or else zero.
inline Distribution bernoulli(double p, double success = 1) {
  requireArg(p >= 0 && p <= 1, 1, "probability must be >= 0 and <= 1");
  return {Distribution::Kind::Bernoulli, p, success};
}

inline Distribution geometric(double p) {
  requireArg(p > 0 && p < 1, 1, "probability must be > 0 and < 1");
  return {Distribution::Kind::Geometric, p};
}

inline Distribution uniform(double low, double high) { return {Distribution::Kind::Uniform, low, high}; }
inline Distribution exponential(double lambda) { return {Distribution::Kind::Exponential, lambda}; }
inline Distribution cauchy(double median, double sigma) { return {Distribution::Kind::Cauchy, median, sigma}; }

inline Distribution normal(double mean, double deviation) {
  requireArg(deviation > 0, 2, "standard deviation must be strictly positive");
  return {Distribution::Kind::Normal, mean, deviation};
}

inline Distribution logNormal(double mean, double deviation) {
  Distribution d = normal(mean, deviation);
  d.kind = Distribution::Kind::LogNormal;
  return d;
}

// Sets a uniform distribution's ceiling to the last value of `type` inside its half-open interval.
RK_SHARED Distribution roundedTo(ElementType type, Distribution d);

}  // namespace distribution

template <class Result, class Generator>
void draw(const Result& result, Generator& generator, const Distribution& from) {
  const Operand target = operandOf(result);
  const Distribution rounded = distribution::roundedTo(target.type, from);
  if (target.isContiguous()) return runDraw(result.device, generator, rounded, target);
  const Temp values(result.device, target.type, target.shape());
  runDraw(result.device, generator, rounded, values);
  copy(result, values);
}

}  // namespace rk
