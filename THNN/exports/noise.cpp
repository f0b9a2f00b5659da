#ifndef TH_GENERIC_FILE
#include "generic/nn/noise.hpp"

#include "TH/cpu/random.hpp"
#include "TH/cpu/selection.hpp"
#include "TH/exports/call.hpp"
#include "THNN.h"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/noise.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(Dropout_drawNoise)(THNNState*, THTensor* noise, double keep, bool rescale, THGenerator* generator) {
  callLayer(nn::drawDropoutNoise<Cpu, Compute<real>, THGenerator>, noise, keep, rescale, generator);
}

void THNN_(RReLU_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* noise, accreal lower, accreal upper,
                               bool train, bool inplace, THGenerator* generator) {
  callLayer(nn::randomLeakForward<Cpu, Compute<real>, THGenerator>, x, y, noise, lower, upper, train, inplace,
            generator);
}
void THNN_(RReLU_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* noise, accreal lower,
                                  accreal upper, bool train, bool inplace) {
  callLayer(nn::randomLeakBackward<Cpu, Compute<real>>, x, dy, dx, noise, lower, upper, train, inplace);
}

#endif
