#include <cmath>

#include "test/layers/planes.hpp"
#include "test/layers/run.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

// Regular windows over the last dimensions of a shape. Each list is in the tensor's order of axes.
struct Windows {
  Dims shape;
  Dims kernel;
  Dims stride;
  Dims padding = Dims::filled(kernel.rank(), 0);
  Dims dilation = Dims::filled(kernel.rank(), 1);
  bool ceil = false;

  std::string name(const Call& call) const {
    return call.function.name + shapeText(shape) + shapeText(kernel) + shapeText(stride) + shapeText(padding) +
           shapeText(dilation) + (ceil ? " ceil" : "");
  }

  // The C functions' order: time, width, height.
  Dims arguments(std::initializer_list<Dims> lists) const {
    Dims all;
    for (const Dims& list : lists) {
      const int rank = list.rank();
      for (int a = 0; a < rank; ++a) all.append(list[a >= rank - 2 ? 2 * rank - 3 - a : a]);
    }
    return all;
  }

  enum Weights { Ones, OverElements, OverPadded };
  PlaneRule rule(Weights weights = Ones) const {
    PlaneRule rule{shape, {}};
    for (int a = 0; a < kernel.rank(); ++a) rule.axes.push_back(along(a, weights));
    return rule;
  }

 private:
  AxisTaps along(int a, Weights weights) const {
    const Index size = shape[shape.rank() - kernel.rank() + a];
    const double steps = double(size + 2 * padding[a] - (kernel[a] - 1) * dilation[a] - 1) / double(stride[a]);
    AxisTaps windows(Index(ceil ? std::ceil(steps) : std::floor(steps)) + 1);
    const bool padded = padding != Dims::filled(kernel.rank(), 0);
    if (padded && Index(windows.size() - 1) * stride[a] - padding[a] >= size) windows.pop_back();
    for (size_t o = 0; o < windows.size(); ++o) {
      double withPadding = 0;
      for (Index k = 0; k < kernel[a]; ++k) {
        const Index position = Index(o) * stride[a] - padding[a] + k * dilation[a];
        if (position >= 0 && position < size) windows[o].push_back({position, 1, k});
        withPadding += position < size + padding[a];
      }
      if (weights == Ones) continue;
      for (Tap& tap : windows[o]) tap.weight /= weights == OverPadded ? withPadding : double(windows[o].size());
    }
    return windows;
  }
};

std::vector<Tap> tapsFrom(Index first, Index end, double weight) {
  std::vector<Tap> taps;
  for (Index position = first; position < end; ++position) taps.push_back({position, weight, position - first});
  return taps;
}

std::optional<Term> winnerOf(const PlaneRule& rule, const Dense& input, Index outputElement) {
  std::optional<Term> best;
  for (const Term& term : rule.termsOf(outputElement)) {
    const double value = input.values[term.input];
    if (best ? value > input.values[best->input] : !std::isnan(value)) best = term;
  }
  return best;
}

enum class Stored { Position, Frame, Bytes, Pair };

// A max pooling, whose rule may differ from one output element to the next.
struct Maxima {
  Case layer;
  std::function<PlaneRule(Index)> ruleOf;

  Maxima(std::string name, const Call& forward, const Call& backward, Stored stored,
         const std::function<PlaneRule(Index)>& ruleOf)
      : layer{.name = std::move(name),
              .inputs = {{"input", ruleOf(0).input}},
              .forward = {forward},
              .backward = {backward}},
        ruleOf(ruleOf) {
    layer.reference = [=](Data& t) { pool(t, stored, ruleOf); };
  }

  void check() const {
    checkPasses(layer, [&](Data& t) {
      Dense gradInput(t["input"].shape);
      eachWinner(t["input"], ruleOf, [&](Index o, const std::optional<Term>& winner) {
        if (winner) gradInput[winner->input] += t["gradOutput"][o];
      });
      return gradInput;
    });
  }

 private:
  static Index planeSize(const PlaneRule& rule, const Dims& shape) {
    return elementCount(Sizes(shape).last(rule.axes.size()));
  }

  static void eachWinner(const Dense& input, const std::function<PlaneRule(Index)>& ruleOf,
                         const std::function<void(Index, const std::optional<Term>&)>& visit) {
    PlaneRule rule = ruleOf(0);
    const Index pooled = planeSize(rule, rule.output());
    for (Index o = 0, count = elementCount(rule.output()); o < count; ++o) {
      if (o % pooled == 0) rule = ruleOf(o / pooled);
      visit(o, winnerOf(rule, input, o));
    }
  }

  static void pool(Data& t, Stored stored, const std::function<PlaneRule(Index)>& ruleOf) {
    const PlaneRule first = ruleOf(0);
    Dims indexShape = first.output();
    if (stored == Stored::Pair) indexShape.insert(0, 2);
    Dense& output = t["output"] = Dense(first.output());
    Dense& indices = t["indices"] = Dense(indexShape);
    eachWinner(t["input"], ruleOf, [&](Index o, const std::optional<Term>& winner) {
      output[o] = winner ? t["input"][winner->input] : -HUGE_VAL;
      indices[o] = stored == Stored::Frame ? -1 : stored == Stored::Bytes ? 0xffffff : 0;
      if (!winner) return;
      const std::vector<Index>& tap = winner->tapNumbers;
      switch (stored) {
        case Stored::Position: indices[o] = double(winner->input % planeSize(first, first.input) + 1); break;
        case Stored::Frame: indices[o] = double(tap[0]); break;
        case Stored::Bytes: indices[o] = double(tap[0] + 256 * tap[1] + 65536 * tap[2]); break;
        case Stored::Pair: indices[o] = double(tap[0] + 1), indices[output.count() + o] = double(tap[1] + 1);
      }
    });
  }
};

Maxima maxima(const Windows& w, const Call& forward, const Call& backward, Stored stored) {
  return {w.name(forward), forward, backward, stored, [rule = w.rule()](Index) { return rule; }};
}

Maxima maxPooling(const Windows& w) {
  const Dims plain = w.arguments({w.kernel, w.stride, w.padding});
  const Dims dilated = w.arguments({w.kernel, w.stride, w.padding, w.dilation});
  const bool dilates = elementCount(w.dilation) > 1;
  if (w.kernel.rank() == 2) {
    return dilates ? maxima(w, RK_PASSES(SpatialDilatedMaxPooling, "indices", dilated, w.ceil), Stored::Position)
                   : maxima(w, RK_PASSES(SpatialMaxPooling, "indices", plain, w.ceil), Stored::Position);
  }
  const Stored stored = w.kernel[0] > 255 ? Stored::Position : Stored::Bytes;
  return dilates ? maxima(w, RK_PASSES(VolumetricDilatedMaxPooling, "indices", dilated, w.ceil), stored)
                 : maxima(w, RK_PASSES(VolumetricMaxPooling, "indices", plain, w.ceil), stored);
}

Maxima temporalMaxPooling(const Dims& shape, Index kernel, Index stride) {
  return maxima({shape, {kernel, 1}, {stride, 1}}, RK_PASSES(TemporalMaxPooling, "indices", kernel, stride),
                Stored::Frame);
}

PlaneRule adaptiveRule(const Dims& shape, const Dims& sizes) {
  PlaneRule rule{shape, {{}, {}}};
  for (int a = 0; a < 2; ++a) {
    const Index size = shape[shape.rank() - 2 + a];
    for (Index o = 0; o < sizes[a]; ++o) {
      const Index first = o * size / sizes[a];
      const Index end = ceilDiv((o + 1) * size, sizes[a]);
      rule.axes[a].push_back(tapsFrom(first, end, 1.0 / double(end - first)));
    }
  }
  return rule;
}

Maxima adaptiveMaxPooling(const Dims& shape, Index height, Index width) {
  return {"SpatialAdaptiveMaxPooling " + shapeText(shape),
          RK_CALL(SpatialAdaptiveMaxPooling_updateOutput, "input", "output", "indices", width, height),
          RK_CALL(SpatialAdaptiveMaxPooling_updateGradInput, "input", "gradOutput", "gradInput", "indices"),
          Stored::Pair, [=](Index) { return adaptiveRule(shape, {height, width}); }};
}

// The C functions list these axes, and their samples, from the last one backwards.
Maxima fractionalMaxPooling(const Dims& shape, const Dims& kernel, const Dims& sizes) {
  const int axes = kernel.rank();
  const Index planes = elementCount(Sizes(shape).first(shape.rank() - axes));
  Values samples;
  for (Index i = 0; i < planes * axes; ++i) samples.push_back(double(i * 11 % 32) / 32);
  Dims arguments;
  for (const Dims& list : {sizes, kernel}) {
    for (int a = axes - 1; a >= 0; --a) arguments.append(list[a]);
  }
  const auto ruleOf = [=](Index plane) {
    PlaneRule rule{shape, std::vector<AxisTaps>(axes)};
    for (int a = 0; a < axes; ++a) {
      const Index last = shape[shape.rank() - axes + a] - kernel[a];
      const double sample = samples[plane * axes + axes - 1 - a];
      for (Index o = 0; o < sizes[a]; ++o) {
        const double step = double(last) / double(sizes[a] - 1);
        const Index first = o + 1 == sizes[a] ? last : Index((double(o) + sample) * step) - Index(sample * step);
        rule.axes[a].push_back(tapsFrom(first, first + kernel[a], 1));
      }
    }
    return rule;
  };
  Maxima pooling(
      "FractionalMaxPooling " + shapeText(shape),
      RK_CALL(SpatialFractionalMaxPooling_updateOutput, "input", "output", arguments, "indices", "samples"),
      RK_CALL(SpatialFractionalMaxPooling_updateGradInput, "input", "gradOutput", "gradInput", arguments, "indices"),
      Stored::Position, ruleOf);
  if (axes == 3) {
    pooling.layer.forward[0].function = RK_LAYER_FUNCTION(VolumetricFractionalMaxPooling_updateOutput);
    pooling.layer.backward[0].function = RK_LAYER_FUNCTION(VolumetricFractionalMaxPooling_updateGradInput);
  }
  pooling.layer.constants = {listed("samples", {1, planes, axes}, samples)};
  return pooling;
}

LinearCase averagePooling(const Windows& w, bool countPadding) {
  const Dims arguments = w.arguments({w.kernel, w.stride, w.padding});
  const PlaneRule rule = w.rule(countPadding ? w.OverPadded : w.OverElements);
  LinearCase pooling = w.kernel.rank() == 2
                           ? LinearCase(rule, RK_PASSES(SpatialAveragePooling, arguments, w.ceil, countPadding))
                           : LinearCase(rule, RK_PASSES(VolumetricAveragePooling, arguments, w.ceil, countPadding));
  pooling.layer.name = w.name(pooling.layer.forward[0]) + (countPadding ? " with padding" : "");
  return pooling;
}

LinearCase adaptiveAveragePooling(const Dims& shape, Index height, Index width) {
  LinearCase pooling(adaptiveRule(shape, {height, width}),
                     RK_CALL(SpatialAdaptiveAveragePooling_updateOutput, "input", "output", width, height),
                     RK_CALL(SpatialAdaptiveAveragePooling_updateGradInput, "input", "gradOutput", "gradInput"));
  pooling.layer.freeGradientAxes = 2;
  return pooling;
}

Case subSampling(const Windows& w, int channels, const Call& forward, const Call& toInput, const Call& toParameters) {
  return {.name = w.name(forward),
          .inputs = {{"input", w.shape}},
          .parameters = {{"weight", {w.shape[channels]}}, {"bias", {w.shape[channels]}}},
          .forward = {forward},
          .backward = {toInput, toParameters},
          .reference = [=](Data& t) {
            Dense& output = t["output"] = w.rule().apply(t["input"]);
            for (Index o = 0; o < output.count(); ++o) {
              const Index channel = indicesOf(o, output.shape)[channels];
              output[o] = output[o] * t["weight"][channel] + t["bias"][channel];
            }
          }};
}
#define RK_SUBSAMPLING(name, window, ...)                                                               \
  RK_CALL(name##_updateOutput, "input", "output", "weight", "bias", window __VA_OPT__(, ) __VA_ARGS__), \
      RK_CALL(name##_updateGradInput, "input", "gradOutput", "gradInput", "weight", window),            \
      RK_CALL(name##_accGradParameters, "input", "gradOutput", "gradWeight", "gradBias", window, "scale")

Case featureLpPooling(const Dims& shape, double power, Index width, Index stride, bool batch) {
  const Dims ones = Dims::filled(shape.rank() - batch, 1);
  const Windows windows{shape, ones.with(0, width), ones.with(0, stride)};
  return {.name = "FeatureLPPooling " + shapeText(shape),
          .inputs = {{"input", shape, power == 2 ? -1 : 0.2, 1}},
          .forward = {RK_CALL(FeatureLPPooling_updateOutput, "input", "output", power, width, stride, batch)},
          .backward = {RK_CALL(FeatureLPPooling_updateGradInput, "gradOutput", "input", "output", "gradInput", power,
                               width, stride, batch)},
          .reference = [=](Data& t) {
            Dense powers = t["input"];
            for (double& value : powers.values) value = std::pow(value, power);
            t["output"] = windows.rule().apply(powers);
            for (double& value : t["output"].values) value = std::pow(value, 1 / power);
          }};
}

// Unpools by the indices that pooling some other values gives.
Case unpooling(const Windows& w, const Call& forward, const Call& backward) {
  const Maxima pooling = maxPooling(w);
  Data pooled = startingData(pooling.layer);
  pooling.layer.reference(pooled);
  return {.name = w.name(forward),
          .inputs = {{"input", pooled["output"].shape}},
          .constants = {longs("indices", pooled["indices"].shape, pooled["indices"].values)},
          .forward = {forward},
          .backward = {backward},
          .reference = [=](Data& t) {
            Dense& output = t["output"] = Dense(w.shape);
            for (Index o = 0; o < t["input"].count(); ++o) {
              output[winnerOf(w.rule(), pooled.at("input"), o)->input] = t["input"][o];
            }
          }};
}

const Family poolingFamily([](Cases& cases) {
  for (const Windows& w : {Windows{{3, 7, 10}, {2, 3}, {1, 2}},
                           {{2, 9, 6, 7}, {3, 2}, {2, 3}, {1, 0}, {1, 1}, true},
                           {{1, 5, 19}, {3, 4}, {2, 1}, {1, 2}},
                           {{2, 5, 6, 7}, {2, 3, 4}, {1, 2, 3}, {1, 0, 2}},
                           {{2, 3, 4, 5, 6}, {3, 2, 3}, {2, 2, 2}, {0, 1, 0}, {1, 1, 1}, true}}) {
    cases.push_back(maxPooling(w).layer);
    for (const bool countPadding : {false, true}) cases.push_back(averagePooling(w, countPadding).layer);
  }
  for (const Maxima& pooling :
       {maxPooling({{2, 3, 9, 8}, {3, 2}, {1, 2}, {1, 0}, {2, 3}}),
        maxPooling({{2, 9, 6, 7}, {4, 2, 3}, {2, 1, 2}, {2, 1, 0}, {2, 3, 1}, true}), temporalMaxPooling({9, 5}, 3, 2),
        temporalMaxPooling({2, 8, 19}, 2, 3), temporalMaxPooling({3, 6, 2}, 2, 1), temporalMaxPooling({9, 5, 1}, 3, 1),
        adaptiveMaxPooling({2, 7, 10}, 2, 4), adaptiveMaxPooling({2, 3, 3, 5}, 4, 2),
        fractionalMaxPooling({3, 9, 12}, {2, 3}, {5, 3}),
        fractionalMaxPooling({2, 2, 6, 7, 8}, {2, 3, 2}, {3, 1, 5})}) {
    cases.push_back(pooling.layer);
  }
  cases.push_back(adaptiveAveragePooling({2, 7, 10}, 3, 4).layer);
  cases.push_back(adaptiveAveragePooling({2, 9, 3, 5}, 4, 1).layer);

  const Dims frames{3, 2};
  const Dims image{3, 2, 2, 1};
  cases.push_back(subSampling({{8, 5}, {3, 1}, {2, 1}}, 1, RK_SUBSAMPLING(TemporalSubSampling, frames, 5)));
  cases.push_back(subSampling({{2, 7, 4}, {3, 1}, {2, 1}}, 2, RK_SUBSAMPLING(TemporalSubSampling, frames, 4)));
  cases.push_back(subSampling({{3, 5, 8}, {2, 3}, {1, 2}}, 0, RK_SUBSAMPLING(SpatialSubSampling, image)));
  cases.push_back(subSampling({{2, 3, 4, 7}, {2, 3}, {1, 2}}, 1, RK_SUBSAMPLING(SpatialSubSampling, image)));

  cases.push_back(featureLpPooling({11}, 2, 3, 2, false));
  cases.push_back(featureLpPooling({7, 2, 3}, 3, 2, 1, false));
  cases.push_back(featureLpPooling({5, 9}, 1.5, 4, 2, true));
  cases.push_back(featureLpPooling({2, 6, 3, 7}, 2, 2, 3, true));

  cases.push_back(unpooling({{2, 3, 5, 7}, {2, 3}, {2, 3}}, RK_PASSES(SpatialMaxUnpooling, "indices", 7, 5)));
  cases.push_back(unpooling({{2, 4, 7, 9}, {2, 3, 4}, {2, 3, 4}, {1, 0, 2}},
                            RK_PASSES(VolumetricMaxUnpooling, "indices", 4, 9, 7, 2, 4, 3, 1, 2, 0)));
});

// Many ties, and windows of nothing but NaN or minus infinity.
Maxima onAwkwardValues(Maxima pooling, Random& random) {
  const double choices[] = {NAN, NAN, -HUGE_VAL, -HUGE_VAL, 1, 2, HUGE_VAL};
  Given& input = pooling.layer.inputs[0];
  for (Index i = 0; i < elementCount(input.shape); ++i) input.values.push_back(choices[random.between(0, 6)]);
  return pooling;
}

Windows randomWindows(Random& random, int axes) {
  Windows w{{random.between(1, axes == 2 ? 20 : 6)}, {}, {}, {}, {}, random.between(0, 1) == 1};
  for (int a = 0; a < axes; ++a) {
    w.kernel.append(random.between(1, 6 - axes));
    w.stride.append(random.between(1, 3));
    w.padding.append(random.between(0, w.kernel[a] / 2));
    w.dilation.append(random.between(1, 2));
    w.shape.append(w.kernel[a] * w.dilation[a] + random.between(0, axes == 2 ? 9 : 3));
  }
  return w;
}

}  // namespace

TEST_CASE("max pooling takes the first tie and minus infinity, and passes over NaN, whatever the window") {
  Random random(5);
  for (int trial = 0; trial < 16; ++trial) {
    onAwkwardValues(maxPooling(randomWindows(random, 2 + trial % 2)), random).check();
  }
  onAwkwardValues(maxPooling({{3, 20, 30}, {12, 13}, {5, 6}, {2, 3}}), random).check();
  onAwkwardValues(temporalMaxPooling({3, 11, 21}, 2, 1), random).check();
  onAwkwardValues(adaptiveMaxPooling({5, 6, 7}, 4, 8), random).check();
  onAwkwardValues(fractionalMaxPooling({3, 9, 12}, {2, 2}, {5, 5}), random).check();
}

TEST_CASE("average pooling is right whatever the window") {
  Random random(6);
  for (int trial = 0; trial < 16; ++trial) {
    Windows w = randomWindows(random, 2 + trial % 2);
    w.dilation = Dims::filled(w.kernel.rank(), 1);
    averagePooling(w, trial % 4 < 2).check();
  }
}

TEST_CASE("pooling is right on planes that are stacked, or cut into tiles along any axis") {
  for (const Windows& w : {Windows{{5, 70, 66}, {3, 2}, {4, 3}, {1, 1}},
                           {{5, 2, 5000}, {2, 3}, {2, 9}},
                           {{1, 2, 20000}, {2, 3}, {2, 9}},
                           {{17, 75, 31}, {3, 3}, {4, 3}, {1, 1}},
                           {{4, 32, 5, 4}, {3, 2}, {2, 2}, {1, 0}},
                           {{2, 4, 9, 70}, {3, 70}, {2, 1}, {1, 0}},
                           {{1, 150, 240}, {2, 2}, {4, 3}},
                           {{3, 300, 6, 7}, {260, 1, 2}, {20, 3, 4}},
                           {{5, 9, 40, 41}, {2, 2, 2}, {3, 4, 4}}}) {
    maxPooling(w).check();
    averagePooling(w, false).check();
  }
  temporalMaxPooling({4200, 5}, 3, 4).check();
  adaptiveMaxPooling({64, 5, 6}, 2, 4).check();
}

TEST_CASE("a stored index that points outside its window or plane is an error") {
  const Windows planar{{2, 4, 4}, {2, 2}, {2, 2}};
  const Windows solid{{2, 4, 4, 4}, {2, 2, 2}, {2, 2, 2}};
  for (const Maxima& pooling :
       {maxPooling(planar), maxPooling(solid), temporalMaxPooling({4, 3}, 2, 2), adaptiveMaxPooling({2, 4, 4}, 2, 2)}) {
    INFO(pooling.layer.name);
    Data data = startingData(pooling.layer);
    pooling.layer.reference(data);
    data["gradOutput"] = data["output"];
    Case layer = pooling.layer;
    layer.constants = {longs("indices", {}, {})};
    const auto errorWith = [&](const Dense& indices) {
      data["indices"] = indices;
      return errorFrom([&] { Run(layer, ElementType::Float, data).backward(); });
    };
    Dense indices = data["indices"];
    CHECK(errorWith(indices) == "");
    CHECK(errorWith(Dense(indices.shape.with(0, 1))).find("size mismatch: indices") != std::string::npos);
    for (const double wrong : {-2, 17}) {
      indices.values.back() = wrong;
      CHECK(errorWith(indices).find("invalid max index") != std::string::npos);
    }
  }
}

}  // namespace rk::test
