// What the checks in test/layers, which this suite runs on CUDA too, leave out.
#include <algorithm>
#include <cmath>

#include "TH/exports/adapt.hpp"
#include "test/cuda_layers/card.hpp"
#include "test/layers/checks.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

// For cases that are only compared with the CPU, and so need no reference.
void checkLarge(const Case& layer) {
  INFO(layer.name << " " << shapeText(layer.inputs[0].shape));
  checkAgainstCpu(layer, startingData(layer), *testedDevice);
}

Case logSoftMax(const Dims& shape) {
  return {.name = "LogSoftMax",
          .inputs = {{"input", shape, -4, 4}},
          .forward = {RK_CALL(LogSoftMax_updateOutput, "input", "output")},
          .backward = {RK_CALL(LogSoftMax_updateGradInput, "input", "gradOutput", "gradInput", "output")}};
}

Case batchNorm(const Dims& shape, bool train, double low = -1, double high = 2) {
  const Dims channels{shape[1]};
  return {.name = "BatchNormalization",
          .inputs = {{"input", shape, low, high}},
          .parameters = {{"weight", channels}, {"bias", channels}},
          .constants = {{"mean", channels}, {"variance", channels, 0.5, 2}},
          .forward = {RK_CALL(BatchNormalization_updateOutput, "input", "output", "weight", "bias", "mean", "variance",
                              "saveMean", "saveStd", train, 0.25, 1e-5)},
          .backward = {RK_CALL(BatchNormalization_backward, "input", "gradOutput", "gradInput", "gradWeight",
                               "gradBias", "weight", "mean", "variance", "saveMean", "saveStd", train, "scale", 1e-5)}};
}

Case maxPooling(const Dims& shape, const Dims& settings) {
  return {.name = "SpatialMaxPooling",
          .inputs = {{"input", shape}},
          .forward = {RK_CALL(SpatialMaxPooling_updateOutput, "input", "output", "indices", settings)},
          .backward = {
              RK_CALL(SpatialMaxPooling_updateGradInput, "input", "gradOutput", "gradInput", "indices", settings)}};
}

// The calls that only THCUNN has, or that take lists, are made on a mirror.
struct OnCard : Mirror {
  OnCard() {
    cuda::check(cudaSetDevice(0));
    THCState_setCurrentStreamIndex(cudaState(), 0);
  }
  detail::StructPointer operator()(const Array& array) { return {of(array)}; }
};

}  // namespace

TEST_CASE("layers agree with the CPU on another stream of the last device") {
  const Card card(THCState_getNumDevices(cudaState()) - 1, 1);
  forEachCase([&](const Case& layer, const Data& data) { checkAgainstCpu(layer, data, card); });
}

TEST_CASE("groups that take several blocks, or share one, agree with the CPU") {
  for (const Dims& shape : {Dims{2, 70001}, {3, 9000}, {1500, 10}, {2, 5000, 1, 9}, {2, 7, 30, 31}}) {
    checkLarge(logSoftMax(shape));
  }
  for (const Dims& shape : {Dims{9, 2, 8003}, {9000, 5}, {40, 600, 3}}) checkLarge(batchNorm(shape, true));
  checkLarge(batchNorm({3, 2, 8000}, false));
}

TEST_CASE("batch normalisation keeps its precision far from zero") {
  const Case layer = batchNorm({9, 1, 8003}, true, 1000, 1004);
  const Data data = startingData(layer);
  Run exact(layer, ElementType::Double, data, false, cpuDevice);
  Run run(layer, ElementType::Float, data);
  exact.forward();
  run.forward();
  CHECK(errorOf(run.get("saveMean").values, exact.get("saveMean").values) < 1e-6);
  CHECK(errorOf(run.get("saveStd").values, exact.get("saveStd").values) < 1e-5);
}

TEST_CASE("large planes, large windows and long losses agree with the CPU") {
  checkLarge(maxPooling({3, 7, 33, 35}, {3, 3, 2, 2, 1, 1, false}));
  checkLarge(maxPooling({5, 40, 45}, {20, 13, 9, 7, 3, 2, true}));
  checkLarge({.name = "SpatialGridSamplerBilinear",
              .inputs = {{"input", {2, 3, 9, 8}}, {"grid", {2, 30, 31, 2}, -1.2, 1.2}},
              .forward = {RK_CALL(SpatialGridSamplerBilinear_updateOutput, "input", "grid", "output")},
              .backward = {RK_CALL(SpatialGridSamplerBilinear_updateGradInput, "input", "gradInput", "grid", "gradGrid",
                                   "gradOutput")}});
  checkLarge({.name = "MSECriterion",
              .inputs = {{"input", {30011}}},
              .constants = {{"target", {30011}}},
              .forward = {RK_CALL(MSECriterion_updateOutput, "input", "target", "output", false)},
              .backward = {RK_CALL(MSECriterion_updateGradInput, "input", "target", "gradInput", false)}});
}

TEST_CASE("a stored position outside its window still takes the gradient") {
  Case layer = maxPooling({1, 2, 4}, {2, 2, 2, 2, 0, 0, false});
  layer.constants = {longs("indices", {1, 1, 2}, {4, 4}), listed("gradOutput", {1, 1, 2}, {1, 2})};
  Run run(layer, ElementType::Float, startingData(layer));
  run.backward();
  CHECK(run.get("gradInput").values == Values{0, 0, 0, 3, 0, 0, 0, 0});

  // Between the taps of a dilated one.
  layer.backward = {RK_CALL(SpatialDilatedMaxPooling_updateGradInput, "input", "gradOutput", "gradInput", "indices",
                            Dims{2, 2, 1, 1, 0, 0, 2, 1, false})};
  layer.constants[0].values = {2, 8};
  Run dilated(layer, ElementType::Float, startingData(layer));
  dilated.backward();
  CHECK(dilated.get("gradInput").values == Values{0, 1, 0, 0, 0, 0, 0, 2});
}

TEST_CASE("dropout and random leaks draw what they should") {
  constexpr Index count = 4000;
  const Case layer{
      .name = "noise",
      .inputs = {{"input", {count}}, {"kept", {count}}},
      .constants = {{"gradOutput", {count}}},
      .forward = {
          RK_CALL(Dropout_drawNoise, "kept", 0.25, true, nullptr),
          RK_CALL(RReLU_updateOutput, "input", "output", "noise", 0.25, 0.75, true, false, nullptr),
          RK_CALL(RReLU_updateGradInput, "input", "gradOutput", "gradInput", "noise", 0.25, 0.75, true, false)}};
  Data data = startingData(layer);
  for (const ElementType type : floatingTypes) {
    Run run(layer, type, data);
    run.forward();
    const Values kept = run.get("kept").values;
    CHECK(std::ranges::count(kept, 0) + std::ranges::count(kept, 4) == count);
    CHECK(std::abs(std::ranges::count(kept, 4) - count / 4) < 110);  // four standard deviations

    Dense noise = run.get("noise");
    Dense output = data["input"];
    Dense gradInput = data["gradOutput"];
    Values leaks;
    for (Index i = 0; i < count; ++i) {
      if (output[i] < 0) leaks.push_back(noise[i]);
      gradInput[i] *= output[i] < 0 ? noise[i] : 1;
      output[i] *= output[i] < 0 ? noise[i] : 1;
    }
    std::ranges::sort(leaks);
    CHECK(errorOf({leaks.front(), leaks[leaks.size() / 2], leaks.back()}, {0.25, 0.5, 0.75}) < 0.025);
    CHECK(errorOf(run.get("output").values, output.values) <= epsilonOf(type));
    CHECK(errorOf(run.get("gradInput").values, gradInput.values) <= epsilonOf(type));
  }
}

TEST_CASE("a joined gradient is dealt out to many pieces of any size and layout") {
  Random random(2);
  std::vector<Array> pieces;
  Index total = 0;
  for (int i = 0; i < 80; ++i) {
    const Index width = i == 5 ? 50000 : random.between(1, 9);
    pieces.push_back(random.dense(ElementType::Half, {2, width, 3}));
    if (i % 10 == 9) pieces.push_back(random.scattered(pieces.back()));
  }
  for (const Array& piece : pieces) total += piece.size(1);
  const Array whole = random.dense(ElementType::Half, {2, total, 3});
  OnCard card;
  std::vector<THCudaHalfTensor*> list;
  for (const Array& piece : pieces) list.push_back(card(piece));
  THNN_CudaHalfJoinTable_updateGradInput(cudaState(), card(whole), list.data(), int(list.size()), 1);
  card.fetch();
  for (Index first = 0; const Array& piece : pieces) {
    CHECK(errorOf(piece.values(), valuesOf(whole.view().narrow(1, first, piece.size(1)))) == 0);
    first += piece.size(1);
  }
}

TEST_CASE("bags of embeddings give sums or means, and pass their gradients back") {
  constexpr auto real = ElementType::Float;
  constexpr auto whole = ElementType::Long;
  const Array input(whole, {5}, {3, 1, 3, 2, 3}), offsets(whole, {3}, {1, 2, 2});
  const Array weight(real, {3, 2}, {1, 2, 4, 8, 16, 32}), gradOutput(real, {3, 2}, {3, 6, 100, 100, 12, 24});
  const Array output(real), bags(whole), sizes(whole), count(whole);
  const auto forward = [&](const Array& starts, int mode) {
    OnCard card;
    THNN_CudaLookupTableBag_updateOutput(cudaState(), card(input), card(starts), card(weight), card(output), card(bags),
                                         mode, card(sizes));
    card.fetch();
    return output.values();
  };
  const auto backward = [&](int mode, bool byFrequency) {
    const Array gradWeight(real, {3, 2}, Values(6, 1));
    OnCard card;
    THNN_CudaLookupTableBag_accGradParameters(cudaState(), card(input), card(gradOutput), card(gradWeight), card(bags),
                                              card(count), nullptr, nullptr, byFrequency, mode, card(sizes), 2);
    card.fetch();
    return gradWeight.values();
  };
  CHECK(forward(offsets, 0) == Values{16, 32, 0, 0, 37, 74});
  CHECK(bags.values() == Values{1, 3, 3, 3, 3});
  CHECK(backward(0, false) == Values{25, 49, 25, 49, 55, 109});
  CHECK(backward(0, true) == Values{25, 49, 25, 49, 19, 37});
  CHECK(forward(offsets, 1) == Values{16, 32, 0, 0, 9.25, 18.5});
  CHECK(sizes.values() == Values{1, 0, 4});
  CHECK(backward(1, false) == Values{7, 13, 7, 13, 19, 37});
  for (const Values& wrong : {Values{2, 3}, {1, 7}, {1, 0}}) {
    CHECK(errorFrom([&] { forward(Array(whole, {2}, wrong), 0); }).contains("offsets must ascend"));
  }
}

}  // namespace rk::test
