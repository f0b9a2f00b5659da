#ifndef TH_GENERIC_FILE
#include "generic/nn/noise.hpp"

#include "exports/library.hpp"

using namespace rk;

#define TH_GENERIC_FILE "generic/exports/noise.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(Dropout_drawNoise)(THNNState* state, THTensor* noise, double keep, bool rescale, GivenGenerator* generator) {
  callLayer(state, nn::drawDropoutNoise<LayerDevice, RK_COMPUTE, LayerGenerator>, noise, keep, rescale,
            generatorOf(state, generator));
}

void THNN_(RReLU_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* noise, RK_LEAK lower,
                               RK_LEAK upper, bool train, bool inplace, GivenGenerator* generator) {
  callLayer(state, nn::randomLeakForward<LayerDevice, RK_COMPUTE, LayerGenerator>, x, y, noise, lower, upper, train,
            inplace, generatorOf(state, generator));
}
void THNN_(RReLU_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* noise,
                                  RK_LEAK lower, RK_LEAK upper, bool train, bool inplace) {
  callLayer(state, nn::randomLeakBackward<LayerDevice, RK_COMPUTE>, x, dy, dx, noise, lower, upper, train, inplace);
}

#endif
