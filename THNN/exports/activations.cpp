#ifndef TH_GENERIC_FILE
#include "generic/nn/activations.hpp"

#include "TH/exports/call.hpp"
#include "THNN.h"

using namespace rk;

namespace {

template <template <class> class Op, class T, class Struct, class... Numbers>
void forward(Struct* input, Struct* output, bool inPlace = false, Numbers... numbers) {
  using C = Compute<T>;
  callLayer(nn::activate<Op, C, Cpu, decltype(C(numbers))...>, input, output, inPlace, C(numbers)...);
}

template <template <class> class Slope, class T, class Struct, class... Numbers>
void backward(Struct* saved, Struct* gradOutput, Struct* gradInput, bool inPlace = false, Numbers... numbers) {
  using C = Compute<T>;
  callLayer(nn::backpropagate<Slope, C, Cpu, decltype(C(numbers))...>, saved, gradOutput, gradInput, inPlace,
            C(numbers)...);
}

}  // namespace

#define TH_GENERIC_FILE "THNN/exports/activations.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(Abs_updateOutput)(THNNState*, THTensor* x, THTensor* y) { forward<ops::Absolute, real>(x, y); }
void THNN_(Abs_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx) {
  backward<ops::AbsSlope, real>(x, dy, dx);
}

void THNN_(Square_updateOutput)(THNNState*, THTensor* x, THTensor* y) { forward<ops::Square, real>(x, y); }
void THNN_(Square_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx) {
  backward<ops::SquareSlope, real>(x, dy, dx);
}

void THNN_(Sqrt_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal) { forward<ops::Sqrt, real>(x, y); }
void THNN_(Sqrt_updateGradInput)(THNNState*, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  backward<ops::SqrtSlope, real>(y, dy, dx);
}

void THNN_(Sigmoid_updateOutput)(THNNState*, THTensor* x, THTensor* y) { forward<ops::Sigmoid, real>(x, y); }
void THNN_(Sigmoid_updateGradInput)(THNNState*, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  backward<ops::SigmoidSlope, real>(y, dy, dx);
}

void THNN_(Tanh_updateOutput)(THNNState*, THTensor* x, THTensor* y) { forward<ops::Tanh, real>(x, y); }
void THNN_(Tanh_updateGradInput)(THNNState*, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  backward<ops::TanhSlope, real>(y, dy, dx);
}

void THNN_(LogSigmoid_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor*) {
  forward<ops::LogSigmoid, real>(x, y);
}
void THNN_(LogSigmoid_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor*) {
  backward<ops::LogSigmoidSlope, real>(x, dy, dx);
}

void THNN_(SoftPlus_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal beta, accreal threshold) {
  forward<ops::SoftPlus, real>(x, y, false, beta, threshold);
}
void THNN_(SoftPlus_updateGradInput)(THNNState*, THTensor*, THTensor* dy, THTensor* dx, THTensor* y, accreal beta,
                                     accreal threshold) {
  backward<ops::SoftPlusSlope, real>(y, dy, dx, false, beta, threshold);
}

void THNN_(ELU_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal alpha, bool inplace) {
  forward<ops::Elu, real>(x, y, inplace, alpha);
}
void THNN_(ELU_updateGradInput)(THNNState*, THTensor*, THTensor* dy, THTensor* dx, THTensor* y, accreal alpha,
                                bool inplace) {
  backward<ops::EluSlope, real>(y, dy, dx, inplace, alpha);
}

void THNN_(Threshold_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal threshold, accreal val, bool inplace) {
  if (inplace) return forward<ops::ThresholdInPlace, real>(x, y, true, threshold, val);
  forward<ops::Threshold, real>(x, y, false, threshold, val);
}
void THNN_(Threshold_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, accreal threshold, accreal,
                                      bool inplace) {
  if (inplace) return backward<ops::ThresholdSlopeInPlace, real>(x, dy, dx, true, threshold);
  backward<ops::ThresholdSlope, real>(x, dy, dx, false, threshold);
}

void THNN_(HardTanh_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal low, accreal high, bool inplace) {
  if (inplace) return forward<ops::Clamp, real>(x, y, true, low, high);
  forward<ops::HardTanh, real>(x, y, false, low, high);
}
void THNN_(HardTanh_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, accreal low, accreal high,
                                     bool inplace) {
  backward<ops::HardTanhSlope, real>(x, dy, dx, inplace, low, high);
}

void THNN_(HardShrink_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal lambda) {
  forward<ops::HardShrink, real>(x, y, false, lambda);
}
void THNN_(HardShrink_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, accreal lambda) {
  backward<ops::ShrinkSlope, real>(x, dy, dx, false, lambda);
}

void THNN_(SoftShrink_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal lambda) {
  forward<ops::SoftShrink, real>(x, y, false, lambda);
}
void THNN_(SoftShrink_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, accreal lambda) {
  backward<ops::ShrinkSlope, real>(x, dy, dx, false, lambda);
}

void THNN_(LeakyReLU_updateOutput)(THNNState*, THTensor* x, THTensor* y, accreal negval, bool inplace) {
  forward<ops::Leaky, real>(x, y, inplace, negval);
}
void THNN_(LeakyReLU_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, accreal negval,
                                      bool inplace) {
  if (inplace) return backward<ops::LeakySlopeInPlace, real>(x, dy, dx, true, negval);
  backward<ops::LeakySlope, real>(x, dy, dx, false, negval);
}

void THNN_(PReLU_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* weight, THIndex_t planes) {
  callLayer(nn::preluForward<Cpu, Compute<real>>, x, y, weight, planes);
}
void THNN_(PReLU_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* weight,
                                  THIndex_t planes) {
  callLayer(nn::preluBackward<Cpu, Compute<real>>, x, dy, dx, weight, planes);
}
void THNN_(PReLU_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor*, THTensor*, THTensor* gradWeight,
                                    THTensor*, THTensor*, THIndex_t planes, accreal scale) {
  callLayer(nn::preluAccumulate<Cpu, Compute<real>>, x, dy, gradWeight, planes, scale);
}

void THNN_(GatedLinear_updateOutput)(THNNState*, THTensor* x, THTensor* y, int dim) {
  callLayer(nn::gatedForward<Cpu, Compute<real>>, x, y, dim);
}
void THNN_(GatedLinear_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, int dim) {
  callLayer(nn::gatedBackward<Cpu, Compute<real>>, x, dy, dx, dim);
}

#endif
