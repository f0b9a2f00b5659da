#ifndef TH_GENERIC_FILE
#include "generic/nn/activations.hpp"

#include "exports/library.hpp"

using namespace rk;

namespace {

template <template <class> class Op, class C, class Struct, class... Numbers>
void forward(THNNState* state, Struct* input, Struct* output, bool inPlace = false, Numbers... numbers) {
  callLayer(state, nn::activate<Op, C, LayerDevice, decltype(C(numbers))...>, input, output, inPlace, C(numbers)...);
}

template <template <class> class Slope, class C, class Struct, class... Numbers>
void backward(THNNState* state, Struct* saved, Struct* gradOutput, Struct* gradInput, bool inPlace = false,
              Numbers... numbers) {
  callLayer(state, nn::backpropagate<Slope, C, LayerDevice, decltype(C(numbers))...>, saved, gradOutput, gradInput,
            inPlace, C(numbers)...);
}

}  // namespace

#define TH_GENERIC_FILE "generic/exports/activations.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(Abs_updateOutput)(THNNState* state, THTensor* x, THTensor* y) {
  forward<ops::Absolute, RK_COMPUTE>(state, x, y);
}
void THNN_(Abs_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx) {
  backward<ops::AbsSlope, RK_COMPUTE>(state, x, dy, dx);
}

void THNN_(Square_updateOutput)(THNNState* state, THTensor* x, THTensor* y) {
  forward<ops::Square, RK_COMPUTE>(state, x, y);
}
void THNN_(Square_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx) {
  backward<ops::SquareSlope, RK_COMPUTE>(state, x, dy, dx);
}

void THNN_(Sqrt_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal) {
  forward<ops::Sqrt, RK_COMPUTE>(state, x, y);
}
void THNN_(Sqrt_updateGradInput)(THNNState* state, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  backward<ops::SqrtSlope, RK_COMPUTE>(state, y, dy, dx);
}

void THNN_(Sigmoid_updateOutput)(THNNState* state, THTensor* x, THTensor* y) {
  forward<ops::Sigmoid, RK_COMPUTE>(state, x, y);
}
void THNN_(Sigmoid_updateGradInput)(THNNState* state, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  backward<ops::SigmoidSlope, RK_COMPUTE>(state, y, dy, dx);
}

void THNN_(Tanh_updateOutput)(THNNState* state, THTensor* x, THTensor* y) {
  forward<ops::Tanh, RK_COMPUTE>(state, x, y);
}
void THNN_(Tanh_updateGradInput)(THNNState* state, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  backward<ops::TanhSlope, RK_COMPUTE>(state, y, dy, dx);
}

void THNN_(LogSigmoid_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor*) {
  forward<ops::LogSigmoid, RK_COMPUTE>(state, x, y);
}
void THNN_(LogSigmoid_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor*) {
  backward<ops::LogSigmoidSlope, RK_COMPUTE>(state, x, dy, dx);
}

void THNN_(SoftPlus_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal beta, accreal threshold) {
  forward<ops::SoftPlus, RK_COMPUTE>(state, x, y, false, beta, threshold);
}
void THNN_(SoftPlus_updateGradInput)(THNNState* state, THTensor*, THTensor* dy, THTensor* dx, THTensor* y, accreal beta,
                                     accreal threshold) {
  backward<ops::SoftPlusSlope, RK_COMPUTE>(state, y, dy, dx, false, beta, threshold);
}

void THNN_(ELU_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal alpha, bool inplace) {
  forward<ops::Elu, RK_COMPUTE>(state, x, y, inplace, alpha);
}
void THNN_(ELU_updateGradInput)(THNNState* state, THTensor*, THTensor* dy, THTensor* dx, THTensor* y, accreal alpha,
                                bool inplace) {
  backward<ops::EluSlope, RK_COMPUTE>(state, y, dy, dx, inplace, alpha);
}

void THNN_(Threshold_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal threshold, accreal val,
                                   bool inplace) {
  if (inplace) return forward<ops::ThresholdInPlace, RK_COMPUTE>(state, x, y, true, threshold, val);
  forward<ops::Threshold, RK_COMPUTE>(state, x, y, false, threshold, val);
}
void THNN_(Threshold_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, accreal threshold,
                                      accreal, bool inplace) {
  if (inplace) return backward<ops::ThresholdSlopeInPlace, RK_COMPUTE>(state, x, dy, dx, true, threshold);
  backward<ops::ThresholdSlope, RK_COMPUTE>(state, x, dy, dx, false, threshold);
}

void THNN_(HardTanh_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal low, accreal high, bool inplace) {
  if (inplace) return forward<ops::Clamp, RK_COMPUTE>(state, x, y, true, low, high);
  forward<ops::HardTanh, RK_COMPUTE>(state, x, y, false, low, high);
}
void THNN_(HardTanh_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, accreal low,
                                     accreal high, bool inplace) {
  backward<ops::HardTanhSlope, RK_COMPUTE>(state, x, dy, dx, inplace, low, high);
}

void THNN_(HardShrink_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal lambda) {
  forward<ops::HardShrink, RK_COMPUTE>(state, x, y, false, lambda);
}
void THNN_(HardShrink_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, accreal lambda) {
  backward<ops::ShrinkSlope, RK_COMPUTE>(state, x, dy, dx, false, lambda);
}

void THNN_(SoftShrink_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal lambda) {
  forward<ops::SoftShrink, RK_COMPUTE>(state, x, y, false, lambda);
}
void THNN_(SoftShrink_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, accreal lambda) {
  backward<ops::ShrinkSlope, RK_COMPUTE>(state, x, dy, dx, false, lambda);
}

void THNN_(LeakyReLU_updateOutput)(THNNState* state, THTensor* x, THTensor* y, accreal negval, bool inplace) {
  forward<ops::Leaky, RK_COMPUTE>(state, x, y, inplace, negval);
}
void THNN_(LeakyReLU_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, accreal negval,
                                      bool inplace) {
  if (inplace) return backward<ops::LeakySlopeInPlace, RK_COMPUTE>(state, x, dy, dx, true, negval);
  backward<ops::LeakySlope, RK_COMPUTE>(state, x, dy, dx, false, negval);
}

void THNN_(PReLU_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* weight, THIndex_t planes) {
  callLayer(state, nn::preluForward<LayerDevice, RK_COMPUTE>, x, y, weight, planes);
}
void THNN_(PReLU_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* weight,
                                  THIndex_t planes) {
  callLayer(state, nn::preluBackward<LayerDevice, RK_COMPUTE>, x, dy, dx, weight, planes);
}
void THNN_(PReLU_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor*, THTensor*,
                                    THTensor* gradWeight, THTensor*, THTensor*, THIndex_t planes, accreal scale) {
  callLayer(state, nn::preluAccumulate<LayerDevice, RK_COMPUTE>, x, dy, gradWeight, planes, scale);
}

void THNN_(GatedLinear_updateOutput)(THNNState* state, THTensor* x, THTensor* y, int dim) {
  callLayer(state, nn::gatedForward<LayerDevice, RK_COMPUTE>, x, y, dim);
}
void THNN_(GatedLinear_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, int dim) {
  callLayer(state, nn::gatedBackward<LayerDevice, RK_COMPUTE>, x, dy, dx, dim);
}

#endif
