// The linear layer, the lookup table and the fused recurrent cells.
#include <algorithm>
#include <cmath>

#include "test/layers/case.hpp"

namespace rk::test {
namespace {

Case linear(const Dims& shape, Index outputs, bool biased) {
  const Index inputs = shape.back();
  const Argument bias = biased ? Argument("bias") : nullptr;
  Case layer{.name = "Linear " + shapeText(shape),
             .inputs = {{"input", shape}},
             .parameters = {{"weight", {outputs, inputs}}},
             .forward = {RK_CALL(Linear_updateOutput, "input", "output", "weight", bias, "ones")},
             .backward = {RK_CALL(Linear_updateGradInput, "input", "gradOutput", "gradInput", "weight"),
                          RK_CALL(Linear_accGradParameters, "input", "gradOutput", "gradInput", "weight", bias,
                                  "gradWeight", biased ? Argument("gradBias") : nullptr, "ones", "scale")},
             .reference = [=](Data& t) {
               Dense& y = t["output"] = Dense(shape.with(shape.rank() - 1, outputs));
               for (Index i = 0; i < y.count(); ++i) {
                 if (biased) y[i] = t["bias"][i % outputs];
                 for (Index k = 0; k < inputs; ++k) {
                   y[i] += t["input"][i / outputs * inputs + k] * t["weight"].at({i % outputs, k});
                 }
               }
             }};
  if (biased) layer.parameters.push_back({"bias", {outputs}});
  return layer;
}

// The table's calls change a tensor in place, so they are listed as forward calls.
const Given words = longs("words", {2, 3}, {4, 1, 4, 2, 4, 2});
constexpr Index features = 7;

Case lookupGradient(bool byFrequency, Index padding) {
  return {.name = "LookupTable gradient",
          .constants = {words, {"dy", {2, 3, features}}, {"output", {5, features}}},
          .forward = {RK_CALL(LookupTable_accGradParameters, "words", "dy", "output", "count", nullptr, nullptr,
                              byFrequency, padding, 0.5)},
          .reference = [=](Data& t) {
            for (Index i = 0; i < t["dy"].count(); ++i) {
              const auto word = Index(words.values[i / features]);
              const double share = byFrequency ? 0.5 / double(std::ranges::count(words.values, word)) : 0.5;
              if (word != padding) t["output"].at({word - 1, i % features}) += share * t["dy"][i];
            }
          }};
}

Case lookupRenorm(double limit, double power) {
  return {.name = "LookupTable renorm",
          .constants = {words, {"output", {5, features}}},
          .forward = {RK_CALL(LookupTable_renorm, "words", "output", limit, power)},
          .reference = [=](Data& t) {
            for (const Index row : {0, 1, 3}) {
              double sum = 0;
              for (Index f = 0; f < features; ++f) sum += std::pow(std::abs(t["output"].at({row, f})), power);
              const double norm = std::pow(sum, 1 / power);
              for (Index f = 0; f < features && norm > limit; ++f) t["output"].at({row, f}) *= limit / (norm + 1e-7);
            }
          }};
}

constexpr Index rows = 2;
constexpr Index width = 5;

// The term that one side, "input" or "hidden", adds to a gate of state element i.
double term(Data& t, const std::string& side, Index gate, Index i) {
  const std::string bias = side == "input" ? "bias1" : "bias2";
  const Index column = gate * width + i % width;
  return t[side].at({i / width, column}) + (t.contains(bias) ? t[bias][column] : 0);
}

double sigmoidGate(Data& t, Index gate, Index i) {
  return 1 / (1 + std::exp(-term(t, "input", gate, i) - term(t, "hidden", gate, i)));
}

Case withBiases(Case layer, bool biased, Index gates) {
  if (biased) layer.constants.insert(layer.constants.end(), {{"bias1", {gates * width}}, {"bias2", {gates * width}}});
  return layer;
}

Case lstm(const Argument& bias1, const Argument& bias2) {
  return {.name = "LSTMFused " + bias1.name,
          .inputs = {{"input", {rows, 4 * width}}, {"cell", {rows, width}}},
          .constants = {{"hidden", {rows, 4 * width}}},
          .outputs = {"output", "outputCell"},
          .forward = {RK_CALL(LSTMFused_updateOutput, "input", "hidden", bias1, bias2, "cell", "output", "outputCell")},
          .backward = {RK_CALL(LSTMFused_updateGradInput, "input", "gradInput", "cell", "outputCell", "gradOutput",
                               "gradOutputCell", "gradCell")},
          .reference = [](Data& t) {
            Dense& y = t["output"] = t["cell"];
            Dense& cell = t["outputCell"] = t["cell"];
            for (Index i = 0; i < y.count(); ++i) {
              const Values gates{sigmoidGate(t, 0, i), sigmoidGate(t, 1, i),
                                 std::tanh(term(t, "input", 2, i) + term(t, "hidden", 2, i)), sigmoidGate(t, 3, i)};
              cell[i] = gates[1] * cell[i] + gates[0] * gates[2];
              y[i] = gates[3] * std::tanh(cell[i]);
              for (Index gate = 0; gate < 4; ++gate) t["input"].at({i / width, gate * width + i % width}) = gates[gate];
            }
          }};
}

Case gru(const Argument& bias1, const Argument& bias2) {
  return {
      .name = "GRUFused " + bias1.name,
      .inputs = {{"input", {rows, 3 * width}}, {"hidden", {rows, 3 * width}}, {"state", {rows, width}}},
      .forward = {RK_CALL(GRUFused_updateOutput, "input", "hidden", bias1, bias2, "state", "output", "storage")},
      .backward = {RK_CALL(GRUFused_updateGradInput, "gradInput", "gradHidden", "gradOutput", "gradState", "storage")},
      .reference = [](Data& t) {
        Dense& y = t["output"] = t["state"];
        for (Index i = 0; i < y.count(); ++i) {
          const double fresh = std::tanh(term(t, "input", 2, i) + sigmoidGate(t, 0, i) * term(t, "hidden", 2, i));
          y[i] = sigmoidGate(t, 1, i) * y[i] + (1 - sigmoidGate(t, 1, i)) * fresh;
        }
      }};
}

const Family family([](Cases& cases) {
  cases.insert(cases.end(), {lookupGradient(false, 0), lookupGradient(true, 0), lookupGradient(true, 2),
                             lookupRenorm(3.5, 1), lookupRenorm(1.5, 2), lookupRenorm(0.5, 3)});
  for (const bool biased : {true, false}) {
    cases.insert(cases.end(), {linear({7}, 3, biased), linear({1, 4}, 1, biased), linear({5, 19}, 18, biased)});
    const Argument bias1 = biased ? Argument("bias1") : nullptr;
    const Argument bias2 = biased ? Argument("bias2") : nullptr;
    cases.insert(cases.end(), {withBiases(lstm(bias1, bias2), biased, 4), withBiases(gru(bias1, bias2), biased, 3)});
  }
});

}  // namespace
}  // namespace rk::test
