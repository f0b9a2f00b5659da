#include <cmath>

#include "test/layers/case.hpp"

namespace rk::test {
namespace {

Case softMax(const Dims& shape, bool logarithm) {
  const int d = shape.rank() % 2 == 0 ? 1 : 0;
  return {.name = (logarithm ? "LogSoftMax " : "SoftMax ") + shapeText(shape),
          .inputs = {{"input", shape, -2, 2}},
          .forward = {logarithm ? RK_CALL(LogSoftMax_updateOutput, "input", "output")
                                : RK_CALL(SoftMax_updateOutput, "input", "output")},
          .backward = {logarithm ? RK_CALL(LogSoftMax_updateGradInput, "input", "gradOutput", "gradInput", "output")
                                 : RK_CALL(SoftMax_updateGradInput, "input", "gradOutput", "gradInput", "output")},
          .reference = [=](Data& t) {
            Dense& y = t["output"] = t["input"];
            Dense sums(shape.with(d, 1));
            for (Index i = 0; i < y.count(); ++i) sums.at(indicesOf(i, shape).with(d, 0)) += y[i] = std::exp(y[i]);
            for (Index i = 0; i < y.count(); ++i) {
              y[i] /= sums.at(indicesOf(i, shape).with(d, 0));
              if (logarithm) y[i] = std::log(y[i]);
            }
          }};
}

constexpr double momentum = 0.25;
constexpr double eps = 0.125;

void normalizeBatch(Data& t, bool train) {
  Dense& y = t["output"] = t["input"];
  const Dims channels{y.shape[1]};
  const double n = double(y.count()) / double(channels[0]);
  const auto channel = [&](Index i) { return indicesOf(i, y.shape)[1]; };
  Dense mean = train ? Dense(channels) : t["runningMean"];
  Dense variance = train ? Dense(channels) : t["runningVar"];
  if (train) {
    for (Index i = 0; i < y.count(); ++i) mean[channel(i)] += y[i] / n;
    for (Index i = 0; i < y.count(); ++i) variance[channel(i)] += std::pow(y[i] - mean[channel(i)], 2) / n;
    t["saveStd"] = t["saveMean"] = mean;
    for (Index c = 0; c < channels[0]; ++c) {
      t["saveStd"][c] = 1 / std::sqrt(variance[c] + eps);
      t["runningMean"][c] += momentum * (mean[c] - t["runningMean"][c]);
      t["runningVar"][c] += momentum * (variance[c] * n / (n - 1) - t["runningVar"][c]);
    }
  }
  for (Index i = 0; i < y.count(); ++i) {
    const Index c = channel(i);
    y[i] = (y[i] - mean[c]) / std::sqrt(variance[c] + eps);
    if (t.contains("weight")) y[i] = y[i] * t["weight"][c] + t["bias"][c];
  }
}

// The backward pass comes in one call, or if `apart` in two.
Case batchNorm(const Dims& shape, bool train, bool affine, bool apart = false) {
  const Dims channels{shape[1]};
  const auto parameter = [&](const char* name) { return affine ? Argument(name) : nullptr; };
  const auto backward = [&](const Argument& gradInput, const Argument& gradWeight, const Argument& gradBias) {
    return RK_CALL(BatchNormalization_backward, "input", "gradOutput", gradInput, gradWeight, gradBias,
                   parameter("weight"), "runningMean", "runningVar", "saveMean", "saveStd", train, "scale", eps);
  };
  Case layer{
      .name = "BatchNormalization " + shapeText(shape) + (train ? " training" : ""),
      .inputs = {{"input", shape, -1, 2}},
      .constants = {{"runningMean", channels}, {"runningVar", channels, 0.5, 2}},
      .forward = {RK_CALL(BatchNormalization_updateOutput, "input", "output", parameter("weight"), parameter("bias"),
                          "runningMean", "runningVar", "saveMean", "saveStd", train, momentum, eps)},
      .backward = {backward("gradInput", parameter("gradWeight"), parameter("gradBias"))},
      .reference = [=](Data& t) { normalizeBatch(t, train); }};
  if (affine) layer.parameters = {{"weight", channels}, {"bias", channels}};
  if (apart) layer.backward = {backward("gradInput", nullptr, nullptr), backward(nullptr, "gradWeight", "gradBias")};
  return layer;
}

Case responseNorm(const Dims& shape, Index size) {
  const Argument alpha = 1.5;
  return {.name = "SpatialCrossMapLRN " + shapeText(shape),
          .inputs = {{"input", shape}},
          .forward = {RK_CALL(SpatialCrossMapLRN_updateOutput, "input", "output", "scales", size, alpha, 0.75, 2)},
          .backward = {RK_CALL(SpatialCrossMapLRN_updateGradInput, "input", "gradOutput", "gradInput", "scales",
                               "output", size, alpha, 0.75, 2)},
          .reference = [=](Data& t) {
            const int d = shape.rank() - 3;
            Dense& y = t["output"] = t["input"];
            Dense& scale = t["scales"] = Dense(shape, Values(y.count(), 2));
            for (Index i = 0; i < y.count(); ++i) {
              const Dims at = indicesOf(i, shape);
              for (Index c = larger(0, at[d] - (size - 1) / 2); c <= smaller(shape[d] - 1, at[d] + size / 2); ++c) {
                scale[i] += 1.5 / double(size) * std::pow(t["input"].at(at.with(d, c)), 2);
              }
              y[i] /= std::pow(scale[i], 0.75);
            }
          }};
}

// The longest rows and columns span several of the groups engine's segments. Many short rows, and columns a
// multiple of 256 elements apart, go through its tiles.
const Family family([](Cases& cases) {
  for (const Dims& shape :
       {Dims{1}, {7}, {3, 70}, {2100}, {5, 1}, {4, 3, 7}, {2, 3, 1, 19}, {130, 1, 2}, {37, 3}, {2, 9, 2, 128}}) {
    cases.insert(cases.end(), {softMax(shape, false), softMax(shape, true)});
  }
  for (const bool train : {true, false}) {
    cases.insert(cases.end(), {batchNorm({6, 19}, train, true), batchNorm({140, 2}, train, true, true),
                               batchNorm({5, 1}, train, false), batchNorm({1, 2, 9, 9}, train, true),
                               batchNorm({3, 2, 2, 1, 3}, train, false), batchNorm({2, 3, 5}, train, true, true),
                               batchNorm({9, 256}, train, true, true), batchNorm({1, 35, 4}, train, true)});
  }
  cases.insert(cases.end(), {responseNorm({7, 2, 3}, 5), responseNorm({2, 6, 3, 3}, 4), responseNorm({2, 2, 1, 2}, 7),
                             responseNorm({3, 1, 1}, 1)});
});

}  // namespace
}  // namespace rk::test
