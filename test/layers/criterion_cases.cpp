#include <algorithm>
#include <cmath>

#include "test/layers/case.hpp"

namespace rk::test {
namespace {

// Both calls of a criterion, from the arguments that follow its result.
#define RK_PASSES(name, ...)                                              \
  RK_CALL(name##_updateOutput, "input", "target", "output", __VA_ARGS__), \
      RK_CALL(name##_updateGradInput, "input", "target", "gradInput", __VA_ARGS__)

struct Passes {
  Call forward;
  Call backward;
};

Case criterion(const Passes& passes, const Given& input, const std::vector<Given>& constants,
               const std::function<double(Data&)>& loss) {
  return {.name = passes.forward.function.name + (" " + shapeText(input.shape)),
          .inputs = {input},
          .constants = constants,
          .forward = {passes.forward},
          .backward = {passes.backward},
          .reference = [=](Data& t) { t["output"] = Dense({1}, {loss(t)}); }};
}

double weightOf(Data& t, Index i) { return t.contains("weights") ? t["weights"][i] : 1; }

double entropy(double p, double t) { return -t * std::log(p + 1e-12) - (1 - t) * std::log(1 - p + 1e-12); }

void addPointwise(Cases& cases, bool average) {
  const Dims shape{3, 7};
  // The margin criteria's targets are signs only by convention.
  const auto add = [&](const Passes& passes, double (*loss)(double, double), double low = -2, double high = 2) {
    std::vector<Given> constants{{"target", shape, low, high}};
    if (passes.forward.arguments.back().name == "weights") constants.push_back({"weights", shape, 0.5, 2});
    cases.push_back(criterion(passes, {"input", shape, low, high}, constants, [=](Data& t) {
      double sum = 0;
      for (Index i = 0; i < t["input"].count(); ++i) sum += weightOf(t, i) * loss(t["input"][i], t["target"][i]);
      return average ? sum / double(t["input"].count()) : sum;
    }));
  };
  add({RK_PASSES(AbsCriterion, average)}, [](double x, double t) { return std::abs(x - t); });
  add({RK_PASSES(MSECriterion, average)}, [](double x, double t) { return std::pow(x - t, 2); });
  add({RK_PASSES(SmoothL1Criterion, average)},
      [](double x, double t) { return std::abs(x - t) < 1 ? std::pow(x - t, 2) / 2 : std::abs(x - t) - 0.5; });
  add({RK_PASSES(DistKLDivCriterion, average)}, [](double x, double t) { return t > 0 ? t * (std::log(t) - x) : 0; });
  add({RK_PASSES(MarginCriterion, average, 0.5)}, [](double x, double t) { return std::max(0.5 - x * t, 0.0); });
  add({RK_PASSES(SoftMarginCriterion, average)}, [](double x, double t) { return std::log(1 + std::exp(-x * t)); });
  for (const Argument& weights : {Argument("weights"), Argument(nullptr)}) {
    add({RK_PASSES(BCECriterion, average, weights)}, entropy, 0.05, 0.95);
    add({RK_PASSES(MultiLabelSoftMarginCriterion, average, weights)},
        [](double x, double t) { return std::log(1 + std::exp(x)) - x * t; });
  }
}

// The position in the input of each class of sample i; the classes are the second dimension, or the only one.
Dims placeOf(const Dims& shape, Index sample, Index label) {
  const int d = shape.rank() > 1 ? 1 : 0;
  return indicesOf(sample, shape.with(d, 1)).with(d, label);
}

double likelihood(Data& t, bool average, Index ignored) {
  double sum = 0;
  double total = 0;
  for (Index i = 0; i < t["target"].count(); ++i) {
    const auto label = Index(t["target"][i]) - 1;
    if (label + 1 == ignored) continue;
    sum -= weightOf(t, label) * t["input"].at(placeOf(t["input"].shape, i, label));
    total += weightOf(t, label);
  }
  t["totalWeight"] = Dense({1}, {total});
  return average && total > 0 ? sum / total : sum;
}

double multiMargin(Data& t, bool average, int power) {
  Dense& x = t["input"];
  double sum = 0;
  for (Index i = 0; i < t["target"].count(); ++i) {
    const auto label = Index(t["target"][i]) - 1;
    for (Index c = 0; c < x.shape.back(); ++c) {
      const double gap = 0.5 - x.at(placeOf(x.shape, i, label)) + x.at(placeOf(x.shape, i, c));
      if (c != label && gap > 0) sum += weightOf(t, label) * std::pow(gap, power);
    }
  }
  return sum / double(average ? x.count() : x.shape.back());
}

double multiLabel(Data& t, bool average) {
  Dense& x = t["input"];
  Dense& isTarget = t["isTarget"] = Dense(x.shape);
  const Index classes = x.shape.back();
  double sum = 0;
  for (Index row = 0; row < x.count(); row += classes) {
    const auto first = t["target"].values.begin() + row;
    const Values labels(first, std::find(first, first + classes, 0));
    for (const double label : labels) isTarget[row + Index(label) - 1] = 1;
    for (const double label : labels) {
      for (Index c = row; c < row + classes; ++c) {
        if (isTarget[c] == 0) sum += std::max(0.0, 1 - x[row + Index(label) - 1] + x[c]);
      }
    }
  }
  return sum / double(average ? x.count() : classes);
}

void addLabelled(Cases& cases, bool average, bool weighted) {
  const Argument weights = weighted ? Argument("weights") : nullptr;
  const auto add = [&](const Passes& passes, const Dims& shape, const Given& target,
                       const std::function<double(Data&)>& loss) {
    std::vector<Given> constants{target};
    if (weighted) constants.push_back({"weights", {4}, 0.5, 2});
    cases.push_back(criterion(passes, {"input", shape}, constants, loss));
  };
  const Given one = longs("target", {1}, {3});
  const Given five = longs("target", {5}, {4, 1, 2, 4, 2});
  const auto addLikelihood = [&](const Dims& shape, const Given& target, Index ignored) {
    add({RK_PASSES(ClassNLLCriterion, average, weights, "totalWeight", ignored)}, shape, target,
        [=](Data& t) { return likelihood(t, average, ignored); });
  };
  addLikelihood({4}, one, -100);
  addLikelihood({4}, one, 3);
  addLikelihood({5, 4}, five, 2);
  addLikelihood({3, 4}, longs("target", {3}, {1, -100, 4}), -100);
  add({RK_PASSES(SpatialClassNLLCriterion, average, weights, "totalWeight")}, {2, 4, 1, 3},
      longs("target", {2, 1, 3}, {1, 4, 4, 2, 3, 1}), [=](Data& t) { return likelihood(t, average, -1); });
  for (const int power : {1, 2}) {
    const Passes passes{RK_PASSES(MultiMarginCriterion, average, power, weights, 0.5)};
    add(passes, {4}, one, [=](Data& t) { return multiMargin(t, average, power); });
    add(passes, {5, 4}, five, [=](Data& t) { return multiMargin(t, average, power); });
  }
}

const Family family([](Cases& cases) {
  for (const bool average : {true, false}) {
    addPointwise(cases, average);
    addLabelled(cases, average, false);
    addLabelled(cases, average, true);
    // Lists that end early, repeat a label, are empty and are full.
    for (const Given& target : {longs("target", {4}, {3, 1, 0, 2}), longs("target", {2}, {0, 0}),
                                longs("target", {4, 3}, {2, 0, 1, 3, 3, 0, 0, 1, 2, 3, 1, 2})}) {
      cases.push_back(criterion({RK_PASSES(MultiLabelMarginCriterion, "isTarget", average)}, {"input", target.shape},
                                {target}, [=](Data& t) { return multiLabel(t, average); }));
    }
  }
  const Passes l1{RK_CALL(L1Cost_updateOutput, "input", "output"),
                  RK_CALL(L1Cost_updateGradInput, "input", nullptr, "gradInput")};
  cases.push_back(criterion(l1, {"input", {3, 7}}, {}, [](Data& t) {
    double sum = 0;
    for (const double x : t["input"].values) sum += std::abs(x);
    return sum;
  }));
});

}  // namespace
}  // namespace rk::test
