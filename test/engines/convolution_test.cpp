#include <cmath>
#include <numeric>

#include "TH/cpu/contract.hpp"
#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

using enum ConvolutionPass;

struct Problem {
  ConvolutionGeometry geometry;
  Dims shape[3];  // of the output, input and weight, as ConvolutionPass orders them
  int axes;

  // Calls term(output, input, weight) with the element numbers of every product; the input's is -1 in the padding.
  template <class Term>
  void forEachTerm(const Term& term) const {
    const auto& [output, input, weight] = shape;
    const Index positions = elementCount(output) / output[0] / output[1];
    const Index tied = weight.rank() > 2 + axes ? positions : 1;
    for (Index w = 0; w < elementCount(weight) / tied; ++w) {
      const Dims tap = indicesOf(w * tied, weight);
      const Index channel = tap[0] / (output[1] / geometry.groups) * weight[1] + tap[1];
      for (Index p = 0; p < positions; ++p) {
        Index place = 0;
        for (Index a = axes - 1, rest = p, pitch = 1; a >= 0 && place >= 0; --a) {
          const auto [stride, padding, dilation] = geometry.axis[a];
          const Index x = rest % output[2 + a] * stride + tap[2 + a] * dilation - padding;
          place = x < 0 || x >= input[2 + a] ? -1 : place + x * pitch;
          rest /= output[2 + a];
          pitch *= input[2 + a];
        }
        const Index plane = elementCount(input) / input[0] / input[1];
        for (Index n = 0; n < output[0]; ++n) {
          term((n * output[1] + tap[0]) * positions + p, place < 0 ? -1 : (n * input[1] + channel) * plane + place,
               w * tied + p % tied);
        }
      }
    }
  }

  Values naive(ConvolutionPass pass, const Values& y, const Values& x, const Values& w) const {
    Values want(elementCount(shape[int(pass)]));
    forEachTerm([&](Index o, Index i, Index k) {
      const double value = i < 0 ? 0 : x[i];
      if (pass == Output) want[o] += value * w[k];
      if (pass == InputGradient && i >= 0) want[i] += y[o] * w[k];
      if (pass == WeightGradient) want[k] += y[o] * value;
    });
    return want;
  }
};

Problem randomProblem(Random& random) {
  Problem problem;
  problem.axes = int(random.between(1, 3));
  const Index groups = problem.geometry.groups = random.between(0, 2) == 0 ? random.between(2, 4) : 1;
  const auto channels = [&] { return random.between(1, random.between(0, 2) == 0 && groups == 1 ? 20 : 2); };
  auto& [output, input, weight] = problem.shape;
  weight = {groups * channels(), channels()};
  output = {random.between(1, 3), weight[0]};
  input = {output[0], groups * weight[1]};
  for (int a = 0; a < problem.axes; ++a) {
    ConvolutionAxis& axis = problem.geometry.axis[a];
    axis = {random.between(0, 1) ? 1 : random.between(2, 3), random.between(-1, 2), random.between(0, 2) ? 1 : 2};
    weight.append(random.between(1, problem.axes == 3 ? 2 : 4));
    const Index least = larger(1, (weight.back() - 1) * axis.dilation + 1 - 2 * axis.padding);
    input.append(least + random.between(0, a + 1 < problem.axes ? 3 : 36 / problem.axes));
    output.append(axis.outputSize(input.back(), weight.back()));
  }
  for (int a = 0, untied = random.between(0, 7) == 0; untied && a < problem.axes; ++a) weight.append(output[2 + a]);
  return problem;
}

void run(const Problem& problem, ConvolutionPass pass, const Array* arrays, const Blend& blend = {}) {
  runConvolution(Cpu{}, pass, problem.geometry, arrays[0].view(), arrays[1].view(), arrays[2].view(), blend);
}

// `poison` replaces one element of each factor.
void checkPasses(Random& random, const Problem& problem, ElementType type, std::optional<double> poison = {}) {
  const double range = epsilonOf(type) > 0 ? 1 : 4;
  const auto draw = [&](int which) { return random.anyLayout(type, problem.shape[which], -range, range); };
  for (const ConvolutionPass pass : {Output, InputGradient, WeightGradient}) {
    CAPTURE(type, pass, shapeText(problem.shape[0]), shapeText(problem.shape[1]), shapeText(problem.shape[2]));
    const Array arrays[] = {draw(0), draw(1), draw(2)};
    const Array& result = arrays[int(pass)];
    for (const Array& factor : arrays) {
      Values values = factor.values();
      if (poison && &factor != &result) values[random.between(0, factor.count() - 1)] = *poison;
      assign(factor, values);
    }
    const Index alpha = random.between(1, 2);
    const Index beta = random.between(0, 2);
    Values want = problem.naive(pass, arrays[0].values(), arrays[1].values(), arrays[2].values());
    const Values before = result.values();
    for (size_t i = 0; i < want.size(); ++i) want[i] = want[i] * double(alpha) + before[i] * double(beta);
    run(problem, pass, arrays, Blend::onto(result, alpha, beta));
    CHECK(errorOf(result.values(), want) <= (type == ElementType::Half ? 1 : 16) * epsilonOf(type));
  }
}

TEST_CASE("all three passes match the direct formula") {
  Random random(4);
  for (const ElementType type : {ElementType::Float, ElementType::Double, ElementType::Half, ElementType::Int}) {
    for (int round = 0; round < (sizeOf(type) == 2 || type == ElementType::Int ? 15 : 70); ++round) {
      checkPasses(random, randomProblem(random), type);
    }
  }
}

TEST_CASE("planes that each come from one plane match the direct formula") {
  Random random(8);
  for (int round = 0; round < 60; ++round) {
    const Index planes = random.between(1, 2);
    const Dims leading{random.between(1, 2), planes};
    Problem problem{{{}, planes}, {leading, leading, {planes, 1}}, int(random.between(2, 3))};
    auto& [output, input, weight] = problem.shape;
    for (int a = 0; a < problem.axes; ++a) {
      const Index padding = problem.geometry.axis[a].padding = random.between(-1, 2);
      weight.append(random.between(1, 3));
      input.append(larger(1, weight.back() - 2 * padding) + random.between(0, a == round % problem.axes ? 40 : 2));
      output.append(problem.geometry.axis[a].outputSize(input.back(), weight.back()));
    }
    checkPasses(random, problem, round % 3 ? ElementType::Float : ElementType::Double,
                round % 7 ? std::optional<double>() : INFINITY);
  }
}

TEST_CASE("many filters over few channels match the direct formula") {
  Random random(9);
  for (int round = 0; round < 60; ++round) {
    Problem problem = randomProblem(random);
    auto& [output, input, weight] = problem.shape;
    problem.geometry.groups = 1;
    input[1] = weight[1] = random.between(1, 2);
    output[1] = weight[0] = ceilDiv(400 * input[1], output.back());
    checkPasses(random, problem, round % 3 ? ElementType::Float : ElementType::Double,
                round % 7 ? std::optional<double>() : INFINITY);
  }
  // Several bands of rows to an image.
  checkPasses(random, {{{{2, 2, 1}, {2, 1, 1}}}, {{2, 40, 45, 20}, {2, 2, 90, 41}, {40, 2, 5, 5}}, 2},
              ElementType::Double);
}

TEST_CASE("a padded plane of any width is convolved onto a bias") {
  Random random(9);
  for (const ElementType type : {ElementType::Float, ElementType::Double}) {
    for (Index width = 1; width < 36; ++width) {
      const Problem problem{{{{1, 1, 1}, {1, 3, 1}}, 2}, {{1, 2, 3, width + 5}, {1, 2, 2, width}, {2, 1, 2, 2}}, 2};
      const auto draw = [&](int which) { return random.dense(type, problem.shape[which]); };
      const Array arrays[] = {draw(0), draw(1), draw(2)};
      const Array bias(type, {2}, {1, 2});
      Values want = problem.naive(Output, {}, arrays[1].values(), arrays[2].values());
      for (size_t i = 0; i < want.size(); ++i) want[i] += i < want.size() / 2 ? 1 : 2;
      run(problem, Output, arrays, Blend::onto(bias.view().along(1, problem.shape[0])));
      CHECK(errorOf(arrays[0].values(), want) <= 16 * epsilonOf(type));
    }
  }
}

TEST_CASE("NaN and infinity reach exactly the results that the direct formula gives them") {
  Random random(5);
  for (int round = 0; round < 30; ++round)
    checkPasses(random, randomProblem(random), ElementType::Float, round % 2 ? NAN : INFINITY);
}

// Large enough for Winograd's method to be chosen, with ragged tiles, phases and channels.
const Problem fastProblems[] = {
    {{{{1, 1, 1}, {1, 0, 1}}}, {{3, 35, 14, 11}, {3, 37, 14, 13}, {35, 37, 3, 3}}, 2},
    {{{{1, 2, 1}, {1, 1, 1}}}, {{1, 32, 70, 23}, {1, 32, 70, 24}, {32, 32, 5, 4}}, 2},
    {{{{2, 1, 1}, {2, 3, 1}}}, {{2, 48, 15, 12}, {2, 32, 30, 24}, {48, 32, 4, 7}}, 2},
    {{{{1, 1, 1}, {1, 1, 1}, {1, -1, 1}}}, {{1, 32, 4, 12, 8}, {1, 32, 3, 12, 12}, {32, 32, 2, 3, 3}}, 3},
    {{{{1, 3, 1}}}, {{12, 96, 36}, {12, 112, 33}, {96, 112, 4}}, 1},
    {{{{1, 0, 1}, {1, 2, 1}}}, {{2, 96, 9, 18}, {2, 96, 9, 18}, {96, 96, 1, 5}}, 2},
};

// addend + alpha * the pass, in double, as the first of two equal groups. Groups are always convolved directly.
Values inTwoGroups(Problem problem, ConvolutionPass pass, const Array* arrays, const View<Cpu>& addend, double alpha) {
  problem.geometry.groups = 2;
  const auto groupsOf = [](const View<Cpu>& view, int which) { return view.split(which == 2 ? 0 : 1, 2); };
  const auto doubled = [&](int which) {
    const int d = which == 2 ? 0 : 1;
    Array both(ElementType::Double, problem.shape[which].with(d, 2 * problem.shape[which][d]));
    const View<Cpu> groups = groupsOf(both.view(), which);
    copy(groups, (which == int(pass) ? addend : arrays[which].view()).unsqueeze(d).expand(groups.shape));
    return both;
  };
  const Array wide[] = {doubled(0), doubled(1), doubled(2)};
  run(problem, pass, wide, Blend::onto(wide[int(pass)], alpha));
  return valuesOf(groupsOf(wide[int(pass)].view(), int(pass)).select(pass == WeightGradient ? 0 : 1, 0));
}

TEST_CASE("fast convolutions keep within their stated error, and keep NaN and infinity where they belong") {
  Random random(8);
  for (const Problem& problem : fastProblems) {
    for (const ConvolutionPass pass : {Output, InputGradient, WeightGradient}) {
      for (const double poison : {0.0, double(pass == Output ? NAN : INFINITY)}) {
        for (const ElementType type : {ElementType::Float, ElementType::Double}) {
          CAPTURE(type, pass, poison, shapeText(problem.shape[2]));
          const auto draw = [&](int which) { return random.anyLayout(type, problem.shape[which]); };
          const Array arrays[] = {draw(0), draw(1), draw(2)};
          const View<Cpu> result = arrays[int(pass)].view();
          View<Cpu> poisoned = arrays[pass == Output ? 1 : 0].view();
          while (poisoned.count() > 1 || poisoned.rank() > 1)
            poisoned = poisoned.select(0, random.between(0, poisoned.size(0) - 1));
          assign(poisoned, {poison});
          const Array bias = random.dense(type, {result.size(1)});
          const bool accumulates = random.between(0, 1);
          const View<Cpu> addend = accumulates ? result : bias.view().along(1, result.shape);
          const Values want = inTwoGroups(problem, pass, arrays, addend, accumulates ? 2 : 1);
          run(problem, pass, arrays, Blend::onto(addend, accumulates ? 2 : 1));
          CHECK(errorOf(valuesOf(result), want) <= 40 * epsilonOf(type));
        }
      }
    }
  }
}

TEST_CASE("the gradients are the finite differences of the output") {
  Random random(6);
  for (int round = 0; round < 15; ++round) {
    const Problem problem = randomProblem(random);
    const auto draw = [&](int which) { return random.dense(ElementType::Double, problem.shape[which]); };
    for (const ConvolutionPass pass : {InputGradient, WeightGradient}) {
      const Array arrays[] = {draw(0), draw(1), draw(2)};
      const Array& varied = arrays[int(pass)];
      const Values gradOutput = arrays[0].values();
      Values point = varied.values();
      run(problem, pass, arrays);
      const Index element = random.between(0, varied.count() - 1);
      const double gradient = varied.values()[element];
      const auto lossAfter = [&](double step) {
        point[element] += step;
        assign(varied, point);
        run(problem, Output, arrays);
        const Values output = arrays[0].values();
        return std::inner_product(output.begin(), output.end(), gradOutput.begin(), 0.0);
      };
      const double above = lossAfter(0.5);
      CHECK(above - lossAfter(-1) == Approx(gradient).margin(1e-10));  // exact, since the loss is linear
    }
  }
}

TEST_CASE("a convolution is the same on any number of threads") {
  Random random(7);
  const int threads = THGetNumThreads();
  for (const Index padding : {0, 2}) {
    const Index size = 12 + 2 * padding - 4;
    const Problem problem{
        {{{1, padding, 1}, {1, padding, 1}}}, {{40, 18, size, size}, {40, 20, 12, 12}, {18, 20, 5, 5}}, 2};
    const auto draw = [&](int which) { return random.dense(ElementType::Float, problem.shape[which]); };
    const Array arrays[] = {draw(0), draw(1), draw(2)};
    for (const ConvolutionPass pass : {Output, InputGradient, WeightGradient}) {
      const auto on = [&](int count) {
        THSetNumThreads(count);
        run(problem, pass, arrays);
        return arrays[int(pass)].values();
      };
      CHECK(errorOf(on(1), on(3)) == 0);
    }
  }
  THSetNumThreads(threads);
}

}  // namespace
}  // namespace rk::test
