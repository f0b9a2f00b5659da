#ifndef TH_GENERIC_FILE
#include "generic/nn/noise.hpp"

#include "TH/cpu/random.hpp"
#include "TH/exports/call.hpp"
#include "THNN.h"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/noise.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(Dropout_drawNoise)(THNNState*, THTensor* noise, double keep, bool rescale, THGenerator* generator) {
  callLayer(nn::drawDropoutNoise<Cpu, Compute<real>, THGenerator>, noise, keep, rescale, generator);
}

#endif
