// The convolution functions that do not fit the list of cases.
#include "test/layers/device.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

constexpr ElementType real = ElementType::Double;

bool mentions(const std::string& message, const char* phrase) { return message.find(phrase) != std::string::npos; }

}  // namespace

TEST_CASE("unfolded_copy and unfolded_acc are right for any padding") {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const auto between = [&](int low, int high) { return int(random.between(low, high)); };
    const int planes = between(1, 3), height = between(1, 5), width = between(1, 5), kH = between(1, 4),
              kW = between(1, 4), dH = between(1, 3), dW = between(1, 3), padH = between(0, 6), padW = between(0, 6),
              rows = between(1, 6), columns = between(1, 6);
    const Dims imageShape{planes, height, width}, windowsShape{planes, kH, kW, rows, columns};
    const Array image = random.anyLayout(real, imageShape);
    const Array windows = random.anyLayout(real, {planes * kH * kW, rows * columns});
    const Values pixels = image.values();
    Values copied(windows.count()), added = pixels;
    for (Index e = 0; e < windows.count(); ++e) {
      const Dims at = indicesOf(e, windowsShape);
      const Index y = at[3] * dH + at[1] - padH, x = at[4] * dW + at[2] - padW;
      if (y < 0 || y >= height || x < 0 || x >= width) continue;
      copied[e] = pixels[elementAt({at[0], y, x}, imageShape)];
      added[elementAt({at[0], y, x}, imageShape)] += copied[e];
    }
    THNN_Doubleunfolded_copy(windows, image, kW, kH, dW, dH, padW, padH, planes, width, height, columns, rows);
    CHECK(windows.values() == copied);
    THNN_Doubleunfolded_acc(windows, image, kW, kH, dW, dH, padW, padH, planes, width, height, columns, rows);
    CHECK(errorOf(image.values(), added) < 1e-14);
  }
}

TEST_CASE("unfolding takes a buffer that is too large, and refuses one that is too small") {
  const Array image(ElementType::Half, {1, 1, 3}, {1, 2, 3});
  const Array large(ElementType::Half, {5}, {9, 9, 9, 9, 9}), small(ElementType::Half, {3});
  THNN_Halfunfolded_copy(large, image, 2, 1, 1, 1, 0, 0, 1, 3, 1, 2, 1);
  CHECK(large.values() == Values{1, 2, 2, 3, 9});
  THNN_Halfunfolded_acc(large, image, 2, 1, 1, 1, 0, 0, 1, 3, 1, 2, 1);
  CHECK(image.values() == Values{2, 6, 6});
  CHECK(mentions(errorFrom([&] { THNN_Halfunfolded_copy(small, image, 2, 1, 1, 1, 0, 0, 1, 3, 1, 2, 1); }), "finput"));
}

TEST_CASE("the TBC calls find the padding from the two lengths") {
  const Array input(real, {3, 1, 1}, {1, 2, 3}), weight(real, {2, 1, 1}, {10, 1}), bias(real, {1}, {0.5});
  const Array output(real, {4, 1, 1}), gradInput(real, {3, 1, 1}), gradOutput(real, {4, 1, 1}, {1, 0, 0, 2});
  THNN_DoubleTBC_updateOutput(nullptr, output, input, weight, bias);
  CHECK(output.values() == Values{1.5, 12.5, 23.5, 30.5});
  THNN_DoubleTBC_updateGradInput(nullptr, gradOutput, gradInput, weight);
  CHECK(gradInput.values() == Values{1, 0, 20});
  THNN_DoubleTBC_accGradParameters(nullptr, input, gradOutput, weight, bias, 2);
  CHECK(weight.values() == Values{22, 3});
  CHECK(bias.values() == Values{6.5});
  for (const Dims& shape : {Dims{3, 1, 1}, Dims{4, 2, 1}, Dims{4, 1, 2}}) {
    const Array misfit(real, shape);
    CHECK(mentions(errorFrom([&] { THNN_DoubleTBC_updateOutput(nullptr, misfit, input, weight, bias); }), "mismatch"));
  }
}

TEST_CASE("a list of columns gives what TemporalConvolution gives on each") {
  Random random(2);
  constexpr int count = 4, kW = 3;
  for (int trial = 0; trial < 12; ++trial) {
    const int dW = 1 + trial % 4;
    const Array weight = random.anyLayout(real, {5, 2L * kW});
    const Array gradWeight = random.anyLayout(real, weight.shape());
    const Array wantedGradWeight(real, weight.shape(), gradWeight.values());
    std::vector<Array> arrays;
    std::vector<Values> wantedOutputs, wantedGradInputs;
    THDoubleTensor *inputs[count], *outputs[count], *gradOutputs[count], *gradInputs[count];
    for (int i = 0; i < count; ++i) {
      const Index width = trial % 3 == 0 ? 7 : random.between(1, 9);
      Array x = random.anyLayout(real, {random.between(1, 3), width, 2});
      const Array y(real), dx(real);
      if (width >= kW) THNN_DoubleTemporalConvolution_updateOutput(nullptr, x, y, weight, nullptr, kW, dW, 2, 5);
      Array dy = random.anyLayout(real, (width >= kW ? y : x).shape());
      if (width >= kW) {
        THNN_DoubleTemporalConvolution_updateGradInput(nullptr, x, dy, dx, weight, kW, dW);
        THNN_DoubleTemporalConvolution_accGradParameters(nullptr, x, dy, wantedGradWeight, nullptr, kW, dW, 0.5);
      }
      wantedOutputs.push_back((width >= kW ? y : x).values());
      wantedGradInputs.push_back((width >= kW ? dx : dy).values());
      inputs[i] = arrays.emplace_back(std::move(x));
      gradOutputs[i] = arrays.emplace_back(std::move(dy));
      outputs[i] = arrays.emplace_back(real);
      gradInputs[i] = arrays.emplace_back(real);
    }
    THNN_DoubleSparseBlockTemporalConvolution_updateOutput(nullptr, inputs, outputs, count, weight, kW, dW, true);
    THNN_DoubleSparseBlockTemporalConvolution_updateGradInput(nullptr, inputs, gradOutputs, gradInputs, count, weight,
                                                              kW, dW, true);
    THNN_DoubleSparseBlockTemporalConvolution_accGradParameters(nullptr, inputs, gradOutputs, count, gradWeight, kW, dW,
                                                                true, 0.5);
    for (int i = 0; i < count; ++i) {
      CHECK(errorOf(arrays[4 * i + 2].values(), wantedOutputs[i]) < 1e-14);
      CHECK(errorOf(arrays[4 * i + 3].values(), wantedGradInputs[i]) < 1e-14);
    }
    CHECK(errorOf(gradWeight.values(), wantedGradWeight.values()) < 1e-14);
  }
}

}  // namespace rk::test
