#include <algorithm>
#include <cmath>

#include "test/layers/case.hpp"

namespace rk::test {
namespace {

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

Case pointwise(const Call& forward, const Call& backward, double (*formula)(double), bool inPlace = false,
               double low = -2) {
  return {.name = forward.function.name + std::string(inPlace ? " in place" : ""),
          .inputs = {{"input", {3, 13}, low, 2}},
          .forward = {forward},
          .backward = {backward},
          .reference =
              [=](Data& t) {
                t["output"] = t["input"];
                for (double& value : t["output"].values) value = formula(value);
                if (inPlace) t["input"] = t["output"];
              },
          .inPlace = inPlace};
}

// The arguments that lead both calls of most activations, then any settings.
#define RK_FROM_INPUT(name, ...)                                              \
  RK_CALL(name##_updateOutput, "input", "output" __VA_OPT__(, ) __VA_ARGS__), \
      RK_CALL(name##_updateGradInput, "input", "gradOutput", "gradInput" __VA_OPT__(, ) __VA_ARGS__)
#define RK_FROM_OUTPUT(name, ...)                                             \
  RK_CALL(name##_updateOutput, "input", "output" __VA_OPT__(, ) __VA_ARGS__), \
      RK_CALL(name##_updateGradInput, "input", "gradOutput", "gradInput", "output" __VA_OPT__(, ) __VA_ARGS__)

const Family pointwiseFamily([](Cases& cases) {
  const auto add = [&](const Call& forward, const Call& backward, double (*formula)(double), bool inPlace = false) {
    cases.push_back(pointwise(forward, backward, formula, inPlace));
  };
  add(RK_FROM_INPUT(Abs), [](double x) { return std::abs(x); });
  add(RK_FROM_INPUT(Square), [](double x) { return x * x; });
  add(RK_FROM_INPUT(LogSigmoid, "buffer"), [](double x) { return std::log(logistic(x)); });
  add(RK_FROM_INPUT(HardShrink, 0.5), [](double x) { return std::abs(x) > 0.5 ? x : 0; });
  add(RK_FROM_INPUT(SoftShrink, 0.5), [](double x) { return x - std::clamp(x, -0.5, 0.5); });
  add(RK_FROM_OUTPUT(Sigmoid), logistic);
  add(RK_FROM_OUTPUT(Tanh), [](double x) { return std::tanh(x); });
  add(RK_FROM_OUTPUT(SoftPlus, 2, 20), [](double x) { return std::log(1 + std::exp(2 * x)) / 2; });
  add(RK_FROM_OUTPUT(SoftPlus, 16, 20), [](double x) { return x > 1.25 ? x : std::log(1 + std::exp(16 * x)) / 16; });
  for (const bool inPlace : {false, true}) {
    add(RK_FROM_INPUT(Threshold, 0.25, -3, inPlace), [](double x) { return x > 0.25 ? x : -3; }, inPlace);
    add(RK_FROM_INPUT(HardTanh, -0.5, 1, inPlace), [](double x) { return std::clamp(x, -0.5, 1.0); }, inPlace);
    add(RK_FROM_INPUT(LeakyReLU, 0.125, inPlace), [](double x) { return x > 0 ? x : x / 8; }, inPlace);
    add(RK_FROM_OUTPUT(ELU, 1.5, inPlace), [](double x) { return x > 0 ? x : 1.5 * (std::exp(x) - 1); }, inPlace);
  }
  cases.push_back(pointwise(
      RK_CALL(Sqrt_updateOutput, "input", "output", 0),
      RK_CALL(Sqrt_updateGradInput, "input", "gradOutput", "gradInput", "output"),
      [](double x) { return std::sqrt(x); }, false, 0.1));
});

Case prelu(const Dims& shape, Index planes) {
  return {.name = "PReLU " + shapeText(shape),
          .inputs = {{"input", shape}},
          .parameters = {{"weight", {larger(planes, 1)}}},
          .forward = {RK_CALL(PReLU_updateOutput, "input", "output", "weight", planes)},
          .backward = {RK_CALL(PReLU_updateGradInput, "input", "gradOutput", "gradInput", "weight", planes),
                       RK_CALL(PReLU_accGradParameters, "input", "gradOutput", "gradInput", "weight", "gradWeight",
                               "buffer", "buffer2", planes, "scale")},
          .reference = [=](Data& t) {
            Dense& y = t["output"] = t["input"];
            for (Index i = 0; i < y.count(); ++i) {
              if (y[i] < 0) y[i] *= t["weight"][planes == 0 ? 0 : indicesOf(i, shape)[shape.rank() > 1]];
            }
          }};
}

Case gatedLinear(const Dims& shape, int d) {
  return {.name = "GatedLinear " + shapeText(shape),
          .inputs = {{"input", shape, -3, 3}},
          .forward = {RK_CALL(GatedLinear_updateOutput, "input", "output", d + 1)},
          .backward = {RK_CALL(GatedLinear_updateGradInput, "input", "gradOutput", "gradInput", d + 1)},
          .reference = [=](Data& t) {
            Dense& y = t["output"] = Dense(shape.with(d, shape[d] / 2));
            for (Index i = 0; i < y.count(); ++i) {
              const Dims at = indicesOf(i, y.shape);
              y[i] = t["input"].at(at) * logistic(t["input"].at(at.with(d, at[d] + y.shape[d])));
            }
          }};
}

// The references replay the generator, one value at a time.
Case randomLeak(bool train, bool inPlace) {
  return {.name = "RReLU",
          .inputs = {{"input", {3, 13}}},
          .forward = {RK_CALL(RReLU_updateOutput, "input", "output", "noise", 0.25, 0.75, train, inPlace,
                              train ? Argument("generator") : nullptr)},
          .backward = {RK_CALL(RReLU_updateGradInput, "input", "gradOutput", "gradInput", "noise", 0.25, 0.75, train,
                               inPlace)},
          .reference =
              [=](Data& t) {
                THGenerator* generator = Slot::seededGenerator();
                Dense& y = t["output"] = t["input"];
                for (double& value : y.values) {
                  if (value < 0) value *= train ? THRandom_uniform(generator, 0.25, 0.75) : 0.5;
                }
                if (inPlace) t["input"] = y;
              },
          .inPlace = inPlace};
}

Case dropoutNoise(bool rescale) {
  return {.name = "Dropout",
          .constants = {{"output", {3, 13}}},
          .forward = {RK_CALL(Dropout_drawNoise, "output", 0.75, rescale, "generator")},
          .reference = [=](Data& t) {
            THGenerator* generator = Slot::seededGenerator();
            for (double& value : t["output"].values) value = THRandom_bernoulli(generator, 0.75) / (rescale ? 0.75 : 1);
          }};
}

const Family shapedFamily([](Cases& cases) {
  for (const bool flag : {false, true}) {
    cases.insert(cases.end(), {randomLeak(true, flag), randomLeak(false, flag), dropoutNoise(flag)});
  }
  cases.insert(cases.end(), {prelu({5}, 5), prelu({4, 3}, 3), prelu({2, 3, 4, 5}, 3), prelu({3, 7}, 0)});
  cases.insert(cases.end(), {gatedLinear({6}, 0), gatedLinear({3, 4, 5}, 1), gatedLinear({2, 38}, 1)});
});

}  // namespace
}  // namespace rk::test
