// What the list of cases leaves out about the groups engine: sizes at which threads and several tiles come in.
#include <cmath>

#include "test/layers/device.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

// The output, then the input's gradient.
Values logSoftMaxOf(const Array& input, const Array& gradOutput) {
  const Array output(input.type);
  const Array gradInput(input.type);
  THNN_FloatLogSoftMax_updateOutput(nullptr, input, output);
  THNN_FloatLogSoftMax_updateGradInput(nullptr, input, gradOutput, gradInput, output);
  Values both = output.values();
  for (const double value : gradInput.values()) both.push_back(value);
  return both;
}

}  // namespace

TEST_CASE("every group of a large softmax is normalised, the same on any number of threads") {
  const int threads = THGetNumThreads();
  Random random(3);
  for (const Dims& shape : {Dims{7, 4099}, {3001, 5}, {3, 5, 1, 999}, {3, 9, 3, 256}}) {
    INFO(shapeText(shape));
    const Array input = random.dense(ElementType::Float, shape);
    const Array gradOutput = random.dense(ElementType::Float, shape);
    THSetNumThreads(1);
    const Values alone = logSoftMaxOf(input, gradOutput);
    THSetNumThreads(3);
    CHECK(errorOf(logSoftMaxOf(input, gradOutput), alone) == 0);
    THSetNumThreads(threads);

    const Dims groups = shape.with(1, 1);
    Values sums(elementCount(groups));
    for (Index i = 0; i < input.count(); ++i)
      sums[elementAt(indicesOf(i, shape).with(1, 0), groups)] += std::exp(alone[i]);
    CHECK(errorOf(sums, Values(sums.size(), 1)) < 1e-5);
  }
}

}  // namespace rk::test
