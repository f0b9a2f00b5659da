#include "test/layers/case.hpp"

namespace rk::test {
namespace {

using Tap = const Dims&;
using Position = const Dims&;

Dims joined(Dims first, const Dims& second) {
  for (const Index size : second) first.append(size);
  return first;
}

// A layer by its definition. The lists run over the axes, outermost first.
struct Naive {
  Index batch;  // zero for none
  Index inputs, outputs;
  Dims size, kernel;
  Dims stride = {1, 1, 1}, padding = {0, 0, 0}, dilation = {1, 1, 1}, extra = {0, 0, 0};
  bool transposed = false;
  // Lays out the indices, or the sizes, of a sample, a plane and a position.
  Dims (*arrange)(const Dims& sample, Index plane, Position) = [](const Dims& sample, Index plane, Position at) {
    return joined(joined(sample, {plane}), at);
  };
  // The factor from input plane i to output plane o, and the bias.
  std::function<double(Dense&, Index o, Index i, Tap, Position)> weight = {};
  std::function<double(Dense&, Index o, Position)> bias = [](Dense& b, Index o, Position) { return b[o]; };

  Dims outputSize() const {
    Dims result = size;
    for (int a = 0; a < size.rank(); ++a) {
      const Index reach = (kernel[a] - 1) * dilation[a] + 1 - 2 * padding[a];
      result[a] = transposed ? (size[a] - 1) * stride[a] + reach + extra[a] : (size[a] - reach) / stride[a] + 1;
    }
    return result;
  }
  Dims sample(Index n) const { return batch == 0 ? Dims{} : Dims{n}; }
  Dims inputShape() const { return arrange(sample(batch), inputs, size); }

  // Adds what one tap, at one place of the window, carries between all the planes of one sample.
  void addTap(Data& t, Index n, Tap tap, Position window) const {
    const Dims covered = transposed ? outputSize() : size;
    Dims reached = window;
    for (int a = 0; a < size.rank(); ++a) {
      reached[a] = window[a] * stride[a] + tap[a] * dilation[a] - padding[a];
      if (reached[a] < 0 || reached[a] >= covered[a]) return;
    }
    Dense &x = t["input"], &y = t["output"], &w = t["weight"];
    for (Index o = 0; o < outputs; ++o) {
      for (Index i = 0; i < inputs; ++i) {
        y.at(arrange(sample(n), o, transposed ? reached : window)) +=
            weight(w, o, i, tap, window) * x.at(arrange(sample(n), i, transposed ? window : reached));
      }
    }
  }

  void operator()(Data& t) const {
    const Dims out = outputSize();
    const Dims windows = transposed ? size : out;
    Dense& y = t["output"] = Dense(arrange(sample(batch), outputs, out));
    for (Index n = 0; n < larger(batch, 1); ++n) {
      for (Index p = 0; t.contains("bias") && p < outputs * elementCount(out); ++p) {
        const Dims at = indicesOf(p / outputs, out);
        y.at(arrange(sample(n), p % outputs, at)) = bias(t["bias"], p % outputs, at);
      }
      for (Index p = 0; p < elementCount(windows); ++p) {
        for (Index k = 0; k < elementCount(kernel); ++k) addTap(t, n, indicesOf(k, kernel), indicesOf(p, windows));
      }
    }
  }
};

Dims planesLast(const Dims& sample, Index plane, Position at) { return joined(sample, {at[0], plane}); }
Dims timeFirst(const Dims& sample, Index plane, Position at) { return {at[0], sample[0], plane}; }

// With a weight of outputs x inputs x kernel, or with its planes the other way round if it is transposed.
Naive dense(Naive layer) {
  const Dims planes = layer.transposed ? Dims{layer.inputs, layer.outputs} : Dims{layer.outputs, layer.inputs};
  layer.weight = [shape = joined(planes, layer.kernel), swapped = layer.transposed](Dense& w, Index o, Index i, Tap k,
                                                                                    Position) {
    return w[elementAt(joined(swapped ? Dims{i, o} : Dims{o, i}, k), shape)];
  };
  return layer;
}

Naive planewise(Naive layer) {
  layer.weight = [shape = joined({layer.inputs}, layer.kernel)](Dense& w, Index o, Index i, Tap k, Position) {
    return o == i ? w[elementAt(joined({o}, k), shape)] : 0;
  };
  return layer;
}

using Arguments = std::vector<Argument>;

struct Functions {
  const char* name;
  LayerFunction forward, backward, accumulate;
  Dims buffers = {0, 0, 0};  // how many each of the three takes
};
#define RK_PASSES(name)                                                                     \
  #name, RK_LAYER_FUNCTION(name##_updateOutput), RK_LAYER_FUNCTION(name##_updateGradInput), \
      RK_LAYER_FUNCTION(name##_accGradParameters)

// An empty `bias` is NULL. The three calls end with `numbers`.
Case& add(Cases& cases, const Functions& functions, const Naive& layer, const Dims& weight, const Dims& bias,
          const Arguments& numbers) {
  const bool biased = bias.rank() > 0;
  const auto call = [&](const LayerFunction& function, int pass, Arguments arguments) {
    for (int b = 0; b < functions.buffers[pass]; ++b) arguments.emplace_back(b == 0 ? "finput" : "fgradInput");
    arguments.insert(arguments.end(), numbers.begin(), numbers.end());
    if (pass == 2) arguments.emplace_back("scale");
    return Call{function, arguments};
  };
  const auto optional = [&](const char* name) { return biased ? Argument(name) : Argument(nullptr); };
  cases.push_back(
      {.name = functions.name + (" on " + shapeText(layer.inputShape()) + " with " + shapeText(weight)),
       .inputs = {{"input", layer.inputShape()}},
       .parameters = {{"weight", weight}},
       .forward = {call(functions.forward, 0, {"input", "output", "weight", optional("bias")})},
       .backward = {call(functions.backward, 1, {"input", "gradOutput", "gradInput", "weight"}),
                    call(functions.accumulate, 2, {"input", "gradOutput", "gradWeight", optional("gradBias")})},
       .reference = layer});
  if (biased) cases.back().parameters.push_back({"bias", bias});
  return cases.back();
}

// The cases with a batch have a bias, and the others none.
Dims biasFor(Index batch, const Dims& shape) { return batch > 0 ? shape : Dims{}; }

void addTemporal(Cases& cases, Index batch) {
  Naive plain{batch, 3, 4, {8}, {3}, {2}};
  plain.arrange = planesLast;
  plain.weight = [](Dense& w, Index o, Index i, Tap k, Position) { return w.at({o, k[0] * 3 + i}); };
  Case& temporal = add(cases, {RK_PASSES(TemporalConvolution)}, plain, {4, 9}, biasFor(batch, {4}), {3, 2});
  temporal.forward[0].arguments.emplace_back(Dims{3, 4});

  Naive local = plain;
  local.weight = [](Dense& w, Index o, Index i, Tap k, Position at) { return w.at({at[0], o, k[0] * 3 + i}); };
  local.bias = [](Dense& b, Index o, Position at) { return b.at({at[0], o}); };
  add(cases, {RK_PASSES(LocallyConnected1D)}, local, {3, 4, 9}, {3, 4}, {8, 3, 2})
      .backward[1]
      .arguments.emplace_back("scale");

  for (const bool featuresFirst : {false, true}) {
    Naive row = planewise({batch, 5, 5, {8}, {3}, {featuresFirst ? 2 : 1}, {batch / 2}});
    if (!featuresFirst) row.arrange = planesLast;
    add(cases, {RK_PASSES(TemporalRowConvolution), {2, 2, 2}}, row, {5, 1, 3}, biasFor(batch, {5}),
        {3, row.stride[0], row.padding[0], featuresFirst});
  }
}

void addTimeFirst(Cases& cases) {
  for (const Index pad : {0, 1, 4}) {
    Naive layer{2, 3, 4, {5 - pad}, {3}, {1}, {pad}};
    layer.arrange = timeFirst;
    layer.weight = [](Dense& w, Index o, Index i, Tap k, Position) { return w.at({k[0], i, o}); };
    add(cases, {RK_PASSES(TemporalConvolutionTBC)}, layer, {3, 3, 4}, biasFor(pad, {4}), {pad});
  }
}

void addSpatial(Cases& cases, Index batch) {
  const Naive plain{batch, 2, 3, {5, 7}, {2, 3}, {1, 2}, {2, 1}};
  const Dims window{3, 2, 2, 1, 1, 2};
  const Dims bias = biasFor(batch, {3});
  add(cases, {RK_PASSES(SpatialConvolutionMM), {2, 2, 2}}, dense(plain), batch > 0 ? Dims{3, 2, 2, 3} : Dims{3, 12},
      bias, {window});

  Naive depthwise = plain;
  depthwise.outputs = 6;
  depthwise.weight = [](Dense& w, Index o, Index i, Tap k, Position) {
    return o / 3 == i ? w[elementAt({o % 3, i, k[0], k[1]}, {3, 2, 2, 3})] : 0;
  };
  depthwise.bias = [](Dense& b, Index o, Position) { return b.at({o % 3, o / 3}); };
  add(cases, {RK_PASSES(SpatialDepthWiseConvolution), {2, 2, 2}}, depthwise, batch > 0 ? Dims{3, 12} : Dims{3, 2, 2, 3},
      biasFor(batch, {3, 2}), {window});

  Naive local{batch, 2, 2, {3, 5}, {2, 3}, {1, 2}, {0, 1}};
  const Dims untied{2, 3, 2, 2, 2, 3};
  local.weight = [=](Dense& w, Index o, Index i, Tap k, Position at) {
    return w[elementAt({at[0], at[1], o, i, k[0], k[1]}, untied)];
  };
  local.bias = [](Dense& b, Index o, Position at) { return b.at({o, at[0], at[1]}); };
  add(cases, {RK_PASSES(SpatialConvolutionLocal), {2, 2, 2}}, local, batch > 0 ? untied : Dims{6, 2, 12}, {2, 2, 3},
      {Dims{3, 2, 2, 1, 1, 0, 5, 3, 3, 2}});

  Naive dilated = plain;
  dilated.dilation = {3, 2};
  add(cases, {RK_PASSES(SpatialDilatedConvolution), {2, 1, 2}}, dense(dilated), {3, 2, 2, 3}, bias, {window, 2, 3});

  Naive full{batch, 2, 3, {3, 4}, {2, 3}, {3, 2}, {0, 1}, {1, 1}, {2, 1}, true};
  const Dims fullWindow{3, 2, 2, 3, 1, 0};
  add(cases, {RK_PASSES(SpatialFullConvolution), {2, 1, 2}}, dense(full), {2, 3, 2, 3}, bias, {fullWindow, 1, 2});
  full.dilation = {2, 4};
  full.extra = {1, 3};
  add(cases, {RK_PASSES(SpatialFullDilatedConvolution), {2, 1, 2}}, dense(full), {2, 3, 2, 3}, bias,
      {fullWindow, 4, 2, 3, 1});

  add(cases, {RK_PASSES(LateralConvolution)}, dense({batch, 2, 3, {3, 4}, {1, 1}}), {3, 2}, bias, {});
  add(cases, {RK_PASSES(HorizontalConvolution)}, planewise({batch, 3, 3, {3, 5}, {1, 2}}), {3, 2}, bias, {2});
  add(cases, {RK_PASSES(VerticalConvolution)}, planewise({batch, 3, 3, {4, 3}, {2, 1}}), {3, 2}, bias, {2});
}

// `table` lists pairs of an input and an output plane, counted from one.
void addConnected(Cases& cases, Index batch, Index inputs, Index outputs, const Values& table) {
  const Index rows = Index(table.size()) / 2;
  for (const bool transposed : {false, true}) {
    Naive layer{batch, inputs, outputs, {3, transposed ? 2 : 4}, {2, 1}, {1, 2}};
    layer.transposed = transposed;
    layer.weight = [=](Dense& w, Index o, Index i, Tap k, Position) {
      double sum = 0;
      for (Index row = 0; row < rows; ++row) {
        if (Index(table[2 * row]) == i + 1 && Index(table[2 * row + 1]) == o + 1) sum += w.at({row, k[0], k[1]});
      }
      return sum;
    };
    const Functions functions =
        transposed ? Functions{RK_PASSES(SpatialFullConvolutionMap)} : Functions{RK_PASSES(SpatialConvolutionMap)};
    Case& added = add(cases, functions, layer, {rows, 2, 1}, {outputs}, {"connTable", inputs, outputs, 2, 1});
    added.constants = {listed("connTable", {rows, 2}, table)};
    added.backward[0].arguments.insert(added.backward[0].arguments.begin() + 4, "bias");
  }
}

// The C functions list their axes as time, width, height.
void addVolumetric(Cases& cases, Index batch) {
  Naive plain{batch, 2, 2, {3, 4, 5}, {2, 1, 3}, {1, 3, 2}, {1, 0, 2}};
  const Dims weight{2, 2, 2, 1, 3}, kernel{2, 3, 1}, steps{1, 2, 3, 1, 2, 0};
  const Dims bias = biasFor(batch, {2});
  add(cases, {RK_PASSES(VolumetricConvolution), {2, 1, 2}}, dense(plain), weight, bias, {steps});
  add(cases, {RK_PASSES(VolumetricConvolutionMM), {1, 2, 1}}, dense(plain), batch > 0 ? weight : Dims{2, 12}, bias,
      {kernel, steps});
  plain.dilation = {3, 1, 2};
  add(cases, {RK_PASSES(VolumetricDilatedConvolution), {2, 1, 2}}, dense(plain), weight, bias,
      {kernel, steps, 3, 2, 1});

  Naive full{batch, 2, 2, {3, 2, 3}, {2, 1, 3}, {1, 3, 2}, {1, 0, 2}, {1, 1, 1}, {0, 2, 1}, true};
  add(cases, {RK_PASSES(VolumetricFullConvolution), {2, 2, 2}}, dense(full), weight, bias, {steps, 0, 1, 2});
  full.dilation = {3, 1, 2};
  add(cases, {RK_PASSES(VolumetricFullDilatedConvolution), {2, 2, 2}}, dense(full), weight, bias,
      {steps, 3, 2, 1, 0, 1, 2});
}

const Family family([](Cases& cases) {
  for (const Index batch : {0, 2}) {
    addTemporal(cases, batch);
    addSpatial(cases, batch);
    addVolumetric(cases, batch);
  }
  addTimeFirst(cases);
  add(cases, {RK_PASSES(SpatialConvolutionMM), {2, 2, 2}}, dense({2, 1, 2, {6, 4}, {2, 3}, {1, 1}, {-1, 1}}),
      {2, 1, 2, 3}, {2}, {Dims{3, 2, 1, 1, 1, -1}});

  addConnected(cases, 2, 3, 3, {1, 1, 2, 2, 3, 3});
  addConnected(cases, 0, 3, 4, {2, 1, 1, 1, 3, 2, 3, 2, 1, 4, 2, 4, 3, 4});
  // Sparse enough to be run in pieces, with every kind of piece.
  addConnected(cases, 1, 20, 18, {1, 2, 3, 2, 5, 2, 4, 1, 4, 3, 4, 5, 2, 2, 6, 5, 10, 8, 20, 18});
});

}  // namespace
}  // namespace rk::test
