// The pointwise activations. C is the type to compute in, and the numbers are the functor's settings.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/nn/checks.hpp"
#include "generic/nn/gradients.hpp"
#include "generic/ops/activations.hpp"
#include "generic/ops/functions.hpp"

namespace rk::nn {

// In place, the input is overwritten and the output becomes a view of it.
template <template <class> class Op, class C, class D, class... Numbers>
void activate(AnyTensor<D> input, AnyTensor<D> output, bool inPlace, Numbers... numbers) {
  if (!inPlace) return mapInto(Op<C>{}, output, input, numbers...);
  map(Op<C>{}, input, input, numbers...);
  output.alias(input, input.view());
}

// `saved` is the input or the output, whichever the slope is a function of.
template <template <class> class Slope, class C, class D, class... Numbers>
void backpropagate(AnyTensor<D> saved, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, bool inPlace,
                   Numbers... numbers) {
  requireCount("gradOutput", gradOutput, saved.count());
  if (!inPlace) return mapInto(Slope<C>{}, gradInput, saved, gradOutput, numbers...);
  map(Slope<C>{}, gradOutput, saved, gradOutput, numbers...);
  gradInput.alias(gradOutput, gradOutput.view());
}

// Runs a map into a result of `shape`. Its inputs may be views, which resizing the result leaves valid.
template <class Op, class D, class... Inputs>
void mapShaped(const Op& op, AnyTensor<D> result, const Dims& shape, const Inputs&... inputs) {
  const Output<D> out(result, shape, {operandOf(inputs)...});
  map(op, out, inputs...);
  out.commit();
}

// The dimension along which PReLU's slopes lie, or -1 if there is one for everything.
template <class D>
int slopeDimension(AnyTensor<D> input, AnyTensor<D> weight, Index planes) {
  requireElements("input", input);
  requireCount("weight", weight, planes == 0 ? 1 : planes);
  if (planes == 0) return -1;
  const int dimension = input.rank() > 1 ? 1 : 0;
  require(input.size(dimension) == planes, "Wrong number of input planes. Expected {} but got {}.", planes,
          input.size(dimension));
  return dimension;
}

template <class D>
Temp<D> slopesLike(AnyTensor<D> input, AnyTensor<D> weight, Index planes) {
  const int dimension = slopeDimension(input, weight, planes);
  Temp<D> slopes = reshaped(weight.view(), Dims::filled(input.rank(), 1).with(larger(dimension, 0), weight.count()));
  slopes.expandInPlace(input.shape());
  return slopes;
}

template <class D, class C>
void preluForward(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> weight, Index planes) {
  mapShaped(ops::Leaky<C>{}, output, input.shape(), input.view(), slopesLike(input, weight, planes));
}

template <class D, class C>
void preluBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> weight,
                   Index planes) {
  requireCount("gradOutput", gradOutput, input.count());
  mapShaped(ops::LeakySlope<C>{}, gradInput, input.shape(), input.view(), gradOutput.view(),
            slopesLike(input, weight, planes));
}

template <class D, class C>
void preluAccumulate(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradWeight, Index planes, double scale) {
  requireCount("gradOutput", gradOutput, input.count());
  const int dimension = slopeDimension(input, gradWeight, planes);
  accumulateChannels(ops::LeakGradient<C>{}, gradWeight, scale, dimension, input.view(), gradOutput);
}

// The two halves of a gated linear unit's input. The dimension counts from one.
template <class D>
struct GatedHalves {
  View<D> value;
  View<D> gate;

  GatedHalves(const View<D>& whole, int dimension) : value(whole), gate(whole) {
    require(dimension >= 1 && dimension <= whole.rank(), "dimension {} out of range of {}D input", dimension,
            whole.rank());
    const Index size = whole.size(dimension - 1);
    require(size % 2 == 0, "Halving dimension must be even. Dim {} is size {}", dimension, size);
    value.narrowInPlace(dimension - 1, 0, size / 2);
    gate.narrowInPlace(dimension - 1, size / 2, size / 2);
  }
};

template <class D, class C>
void gatedForward(AnyTensor<D> input, AnyTensor<D> output, int dimension) {
  const GatedHalves<D> in(input.view(), dimension);
  mapShaped(ops::Gated<C>{}, output, in.value.shape, in.value, in.gate);
}

template <class D, class C>
void gatedBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, int dimension) {
  const GatedHalves<D> in(input.view(), dimension);
  requireCount("gradOutput", gradOutput, in.value.count());
  const View<D> incoming = gradOutput.view();
  const Output<D> out(gradInput, input.shape(), {in.value, in.gate, incoming});
  const GatedHalves<D> gradient(out, dimension);
  map(ops::Gated<C>{}, gradient.value, incoming, in.gate);
  map(ops::GateSlope<C>{}, gradient.gate, in.value, in.gate, gradient.value);
  out.commit();
}

}  // namespace rk::nn
