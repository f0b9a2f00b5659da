#ifndef TH_GENERIC_FILE
#include "generic/nn/linear.hpp"

#include "exports/library.hpp"

using namespace rk;

#define TH_GENERIC_FILE "generic/exports/linear.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(Linear_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* weight, THTensor* bias,
                                THTensor*) {
  callLayer(state, nn::linearForward<LayerDevice>, x, y, weight, bias);
}
void THNN_(Linear_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* weight) {
  callLayer(state, nn::linearBackward<LayerDevice>, x, dy, dx, weight);
}
void THNN_(Linear_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor*, THTensor*, THTensor* bias,
                                     THTensor* gradWeight, THTensor* gradBias, THTensor*, accreal scale) {
  callLayer(state, nn::linearAccumulate<LayerDevice, RK_COMPUTE>, x, dy, gradWeight, bias ? gradBias : nullptr, scale);
}
TH_API void THNN_(Linear_updateAddBuffer)(THNNState* state, THTensor* x, THTensor* addBuffer) {
  callLayer(state, nn::linearOnes<LayerDevice>, x, addBuffer);
}

#endif
