// The three passes of every convolution layer.
//
// `finput` is for the layers that must survive an in-place module overwriting their input before the backward pass.
// It receives the input with its zero padding, which the engine would otherwise add once in each of two passes.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/nn/checks.hpp"
#include "generic/nn/convolution_plan.hpp"
#include "generic/nn/gradients.hpp"

namespace rk::nn {

template <class D>
using MaybeTensor = std::optional<AnyTensor<D>>;

// The shape of an arranged input with its padding, and the geometry that is left for the engine.
struct PaddedInput {
  Dims shape;
  Dims before{0, 0};
  ConvolutionGeometry geometry;

  PaddedInput(const ConvolutionGeometry& whole, const Dims& input) : shape(input), geometry(whole) {
    for (int d = 2; d < shape.rank(); ++d) {
      before.append(std::exchange(geometry.axis[d - 2].padding, 0));
      shape[d] += 2 * before[d];
    }
  }

  // Torch7 left an unfolded input of two to four dimensions in `finput`, and old checkpoints still hold those.
  // Five dimensions tell ours apart.
  Dims keptShape() const {
    Dims kept = shape;
    while (kept.rank() < 5) kept.insert(2, 1);
    return kept;
  }
};

// The engine's forward pass, or for a transposed layer its input gradient. `forward` false exchanges the two.
template <class D>
void propagate(bool forward, const ConvolutionGeometry& geometry, const View<D>& result, const View<D>& source,
               const View<D>& weight, const Blend& blend = {}) {
  forward ? convolve(geometry, result, source, weight, blend) : inputGradient(geometry, result, source, weight, blend);
}

template <class D>
Temp<D> engineWeight(const ConvolutionPlan& plan, const View<D>& weight) {
  return reshaped(plan.orderedWeight(weight), plan.engineWeightShape);
}

// The bias repeated over an arranged output of that shape.
template <class D>
Temp<D> spreadBias(const ConvolutionPlan& plan, const View<D>& bias, const Dims& shape) {
  Temp<D> spread = plan.untied ? Temp<D>(plan.arranged(bias))
                               : reshaped(plan.orderedBias(bias), Dims::filled(shape.rank(), 1).with(1, shape[1]));
  spread.expandInPlace(shape);
  return spread;
}

template <class D>
void accumulateBias(const ConvolutionPlan& plan, const View<D>& gradBias, double scale, const View<D>& gradOutput) {
  if (!plan.untied) return accumulateBias(plan.orderedBias(gradBias), scale, 1, plan.arranged(gradOutput));
  accumulateBias<View<D>, D>(gradBias, scale, 1,
                             reshaped(gradOutput, {gradOutput.count() / gradBias.count(), gradBias.count()}));
}

template <class D>
void convolutionForward(AnyTensor<D> input, AnyTensor<D> output, AnyTensor<D> weight, MaybeTensor<D> bias,
                        MaybeTensor<D> finput, const ConvolutionLayer& layer) {
  const ConvolutionPlan plan(layer, input.shape(), "weight", weight.shape());
  if (bias) requireShape("bias", *bias, plan.biasShape);
  const AnyTensor<D> biasOrWeight = bias.value_or(weight);

  const auto compute = [&](const ConvolutionGeometry& geometry, const View<D>& source) {
    const Output<D> out(output, plan.outputShape, {input, source, weight, biasOrWeight});
    const View<D> result = plan.arranged<D>(out);
    const Temp<D> addend = bias ? spreadBias(plan, bias->view(), result.shape) : Temp<D>(result);
    propagate<D>(!layer.transposed, geometry, result, source, engineWeight(plan, weight.view()),
                 bias ? Blend::onto(addend) : Blend{});
    out.commit();
  };

  const View<D> source = plan.arranged(input.view());
  if (!finput) return compute(plan.geometry, source);
  const PaddedInput padded(plan.geometry, source.shape);
  const Output<D> kept(*finput, padded.keptShape(), {input, weight, biasOrWeight});
  const View<D> copy = kept.reshape(padded.shape);
  copyPadded(copy, source, padded.before);
  compute(padded.geometry, copy);
  kept.commit();
}

// Only the shape of `input` matters.
template <class D>
void convolutionBackward(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradInput, AnyTensor<D> weight,
                         const ConvolutionLayer& layer) {
  const ConvolutionPlan plan(layer, input.shape(), "weight", weight.shape());
  requireShape("gradOutput", gradOutput, plan.outputShape);
  const Output<D> out(gradInput, input.shape(), {gradOutput, weight});
  propagate<D>(layer.transposed, plan.geometry, plan.arranged<D>(out), plan.arranged(gradOutput.view()),
               engineWeight(plan, weight.view()));
  out.commit();
}

// Falls back on `input` unless `finput` holds what the forward pass keeps for an input of this shape.
template <class D>
void convolutionAccumulate(AnyTensor<D> input, AnyTensor<D> gradOutput, AnyTensor<D> gradWeight,
                           MaybeTensor<D> gradBias, MaybeTensor<D> finput, const ConvolutionLayer& layer,
                           double weightScale, double biasScale) {
  const ConvolutionPlan plan(layer, input.shape(), "gradWeight", gradWeight.shape());
  requireShape("gradOutput", gradOutput, plan.outputShape);
  if (gradBias) requireShape("gradBias", *gradBias, plan.biasShape);

  View<D> source = plan.arranged(input.view());
  const PaddedInput padded(plan.geometry, source.shape);
  const bool isKept = finput && finput->hasShape(padded.keptShape());
  if (isKept) source = finput->view().reshape(padded.shape);
  const View<D> gradient = plan.arranged(gradOutput.view());

  const Update<D> target(plan.orderedWeight(gradWeight.view()), {source, gradient});
  const Temp<D> sums = reshaped<D>(target, plan.engineWeightShape);
  weightGradient<D>(isKept ? padded.geometry : plan.geometry, sums, layer.transposed ? gradient : source,
                    layer.transposed ? source : gradient, Blend::onto(sums, weightScale));
  if (sums.ownsMemory()) copy(target, sums);
  if (gradBias) accumulateBias(plan, gradBias->view(), biasScale, gradOutput.view());
  target.commit();
}

}  // namespace rk::nn
