// SparseLinear and IndexLinear. What changes a tensor in place is listed among the forward calls.
#include <algorithm>
#include <cmath>

#include "test/layers/case.hpp"

namespace rk::test {
namespace {

struct Entry {
  Index sample, key;  // both from zero
  double value;
};

constexpr Index batch = 3, keyCount = 7;
constexpr double rate = 0.375;

// Keys repeat within a sample and between samples, and key 3 has only padding.
const Entry entries[] = {{0, 5, 0.75}, {0, 1, -1.5}, {0, 5, 0.25}, {1, 3, 0},   {1, 6, 1.25},
                         {1, 0, -0.5}, {2, 1, 1.75}, {2, 3, 0},    {2, 5, -1.0}};
constexpr Index count = std::size(entries);

template <class Field>
Values eachEntry(Field field) {
  Values values;
  for (const Entry& entry : entries) values.append_range(field(entry));
  return values;
}

// Padding gets an index that is out of range, and triples come in no order.
Given sparseInput(bool legacy) {
  const auto indexOf = [](const Entry& entry) { return entry.value == 0 ? 0 : double(entry.key + 1); };
  if (legacy) {
    return listed("input", {batch, count / batch, 2}, eachEntry([&](auto& e) { return Values{indexOf(e), e.value}; }));
  }
  Values triples = eachEntry([&](auto& e) { return Values{double(e.sample + 1), indexOf(e), e.value}; });
  std::rotate(triples.begin(), triples.begin() + 12, triples.end());
  return listed("input", {count, 3}, triples);
}

void sparseProduct(Data& t) {
  const Index width = t["bias"].count();
  Dense& y = t["output"] = Dense({batch, width});
  for (Index o = 0; o < width; ++o) {
    for (Index sample = 0; sample < batch; ++sample) y.at({sample, o}) = t["bias"][o];
    for (const Entry& e : entries) y.at({e.sample, o}) += e.value * t["weight"].at({o, e.key});
  }
}

void addColumnSums(Dense& sums, double scale, Dense& rows) {
  for (Index i = 0; i < rows.count(); ++i) sums[i % sums.count()] += scale * rows[i];
}

Case legacySparseLinear(Index width) {
  return {.name = "SparseLinear legacy " + std::to_string(width),
          .parameters = {{"weight", {width, keyCount}}, {"bias", {width}}},
          .constants = {sparseInput(true)},
          .forward = {RK_CALL(SparseLinear_legacyUpdateOutput, "input", "output", "weight", "bias")},
          .backward = {RK_CALL(SparseLinear_legacyAccGradParameters, "input", "gradOutput", "gradWeight", "gradBias",
                               "weight", "bias", 0, "scale")},
          .reference = sparseProduct};
}

Case sparseLinear(Index width, double decay) {
  const Dims table{width, keyCount}, rows{batch, width};
  return {
      .name = "SparseLinear " + std::to_string(width),
      .constants = {sparseInput(false),
                    {"weight", table},
                    {"bias", {width}},
                    {"output", rows},
                    {"dy", rows},
                    {"dw", table},
                    {"db", {width}}},
      .outputs = {"output", "dw", "db"},
      .forward = {RK_CALL(SparseLinear_updateOutput, "input", "output", "weight", "bias"),
                  RK_CALL(SparseLinear_accGradParameters, "input", "dy", "dw", "db", "weight", "bias", decay, rate)},
      .reference = [=](Data& t) {
        sparseProduct(t);
        addColumnSums(t["db"], rate, t["dy"]);
        for (Index i = 0; i < t["dw"].count(); ++i) t["dw"][i] += decay * t["weight"][i];
        for (Index o = 0; o < width; ++o) {
          for (const Entry& e : entries) t["dw"].at({o, e.key}) += rate * e.value * t["dy"].at({e.sample, o});
        }
      }};
}

Case sparseStep(Index width, bool legacy) {
  const Dims table{width, keyCount};
  Case layer{.name = "SparseLinear step " + std::to_string(width) + (legacy ? " legacy" : ""),
             .constants = {sparseInput(legacy), {"weight", table}, {"bias", {width}}, {"dw", table}, {"db", {width}}},
             .outputs = {"weight", "bias", "dw", "db"},
             .forward = {RK_CALL(SparseLinear_updateParameters, "weight", "bias", "dw", "db", "input", rate),
                         RK_CALL(SparseLinear_zeroGradParameters, "dw", "db", "input")},
             .reference = [=](Data& t) {
               for (Index o = 0; o < width; ++o) {
                 t["bias"][o] -= rate * std::exchange(t["db"][o], 0);
                 for (const Entry& e : entries) {
                   if (e.value != 0) t["weight"].at({o, e.key}) -= rate * std::exchange(t["dw"].at({o, e.key}), 0);
                 }
               }
             }};
  if (legacy) {
    layer.forward[0].function = RK_LAYER_FUNCTION(SparseLinear_legacyUpdateParameters);
    layer.forward[1].function = RK_LAYER_FUNCTION(SparseLinear_legacyZeroGradParameters);
  }
  return layer;
}

struct IndexSettings {
  Index width, stateColumns;
  bool train, fused;
  double decay;
};

double normalized(double* state, double value, bool train) {
  if (train && std::abs(value) > state[0]) {
    state[0] = std::abs(value);
    state[1] = 1 / state[0];
  }
  if (train) state[2] = 1;
  return (std::abs(value) > state[0] ? std::copysign(1, value) : value * state[1]) + state[3];
}

void indexLinearReference(const IndexSettings& s, Data& t) {
  Dense& y = t["output"] = Dense({batch + 1, s.width});
  for (Index i = 0; i < y.count(); ++i) y[i] = t["bias"][i % s.width];
  Values values;
  for (const Entry& e : entries) {
    double* row = &t["weight"].at({e.key, 0});
    values.push_back(s.stateColumns ? normalized(row, e.value, s.train) : e.value);
    for (Index o = 0; o < s.width; ++o) y.at({e.sample, o}) += values.back() * row[s.stateColumns + o];
  }
  for (const Entry& e : entries) {
    double* row = &t["weight"].at({e.key, 0});
    const double own = s.stateColumns ? row[2] : 1;
    for (Index o = 0; o < s.width; ++o) {
      double& w = row[s.stateColumns + o];
      const double step = own * rate * t["dy"].at({e.sample, o});
      if (s.stateColumns) row[3] -= step * w;
      w -= own * s.decay * w + step * values[&e - entries];
    }
  }
  if (s.fused && s.stateColumns && s.width == 1) {
    for (const Entry& e : entries) t["weight"].at({e.key, 2}) = 0;
  }
  addColumnSums(t["bias"], -rate, t["dy"]);
}

// The last sample is empty.
Case indexLinear(const IndexSettings& s) {
  constexpr Index offset = -11;
  const char* values = s.stateColumns ? "normalized" : "values";
  Case layer{.name = "IndexLinear " + shapeText(Dims{s.width, s.stateColumns, s.train, s.fused, s.decay != 0}),
             .constants = {longs("keys", {count}, eachEntry([](auto& e) { return Values{double(e.key - offset)}; })),
                           listed("values", {count}, eachEntry([](auto& e) { return Values{e.value}; })),
                           longs("sizes", {batch + 1}, {3, 3, 3, 0}),
                           longs("ends", {batch + 1}, {3, 6, 9, 9}),
                           {"weight", {keyCount, s.stateColumns + s.width}, s.stateColumns ? 0.25 : -1.0},
                           {"bias", {s.width}},
                           {"dy", {batch + 1, s.width}},
                           listed("db", {s.width}, Values(s.width))},
             .outputs = {"output", "weight", "bias"},
             .forward = {RK_CALL(IndexLinear_updateOutput, "keys", offset, "values", "sizes", "ends", "output",
                                 "weight", "bias", "normalized", s.train)},
             .reference = [=](Data& t) {
               indexLinearReference(s, t);
               if (!s.fused) addColumnSums(t["db"], 0.5, t["dy"]);
             }};
  if (s.fused) {
    layer.forward.push_back(RK_CALL(IndexLinear_accUpdateGradParameters, "keys", offset, values, "sizes", "ends", "dy",
                                    "weight", "bias", s.decay, rate));
  } else {
    layer.forward.push_back(RK_CALL(IndexLinear_accGradParameters, "keys", offset, values, "sizes", "ends", "dy", "dw",
                                    "db", "weight", "bias", "buffer", s.decay, 0.5));
    layer.forward.push_back(
        RK_CALL(IndexLinear_updateParameters, "dw", "db", "weight", "bias", "keys", "ends", offset, s.decay, 2 * rate));
  }
  return layer;
}

const Family family([](Cases& cases) {
  // One element, part of a vector, and vectors that overlap or leave a rest, at each vector's width.
  for (const Index width : {1, 3, 9, 21, 67}) {
    cases.insert(cases.end(), {legacySparseLinear(width), sparseLinear(width, width == 3 ? 0.25 : 0),
                               sparseStep(width, false), sparseStep(width, true)});
    for (const bool fused : {false, true}) {
      cases.insert(cases.end(),
                   {indexLinear({width, 0, true, fused, 0}), indexLinear({width, 0, true, fused, 0.125}),
                    indexLinear({width, 4, true, fused, 0.125}), indexLinear({width, 4, false, fused, 0})});
    }
  }
});

}  // namespace
}  // namespace rk::test
