// What the pooling and resampling cases share: a naive account of which inputs each output draws on.
#pragma once

#include "test/layers/case.hpp"

namespace rk::test {

struct Tap {
  Index position;
  double weight = 1;
  Index number = 0;  // within the window, padding included
};
// For each output along one axis, its taps.
using AxisTaps = std::vector<std::vector<Tap>>;

// One input element's part in an output element.
struct Term {
  Index input;
  double weight;
  std::vector<Index> tapNumbers;
};

// `axes` describes the last dimensions of the input.
struct PlaneRule {
  Dims input;
  std::vector<AxisTaps> axes;

  Dims output() const;
  // In row-major order.
  std::vector<Term> termsOf(Index outputElement) const;
  Dense apply(const Dense& values) const;
  Dense transposed(const Dense& gradOutput) const;
};

// Checks both passes of a case, on several thread counts, against `gradInput` and the case's own reference.
// Unlike finite differences this suits large inputs, ties and values that are not finite.
void checkPasses(const Case& layer, const std::function<Dense(Data&)>& gradInput);

// A layer that is nothing but its rule.
struct LinearCase {
  PlaneRule rule;
  Case layer;

  LinearCase(const PlaneRule& rule, const Call& forward, const Call& backward);
  void check() const;
};

// The two calls of a layer whose settings follow its tensors.
#define RK_PASSES(name, ...)                                    \
  RK_CALL(name##_updateOutput, "input", "output", __VA_ARGS__), \
      RK_CALL(name##_updateGradInput, "input", "gradOutput", "gradInput", __VA_ARGS__)

}  // namespace rk::test
