#ifndef TH_GENERIC_FILE
#include "generic/nn/linear.hpp"

#include "TH/cpu/contract.hpp"
#include "TH/exports/call.hpp"
#include "THNN.h"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/linear.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(Linear_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* weight, THTensor* bias, THTensor*) {
  callLayer(nn::linearForward<Cpu>, x, y, weight, bias);
}
void THNN_(Linear_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* weight) {
  callLayer(nn::linearBackward<Cpu>, x, dy, dx, weight);
}
void THNN_(Linear_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor*, THTensor*, THTensor* bias,
                                     THTensor* gradWeight, THTensor* gradBias, THTensor*, accreal scale) {
  callLayer(nn::linearAccumulate<Cpu, Compute<real>>, x, dy, gradWeight, bias ? gradBias : nullptr, scale);
}
TH_API void THNN_(Linear_updateAddBuffer)(THNNState*, THTensor* x, THTensor* addBuffer) {
  callLayer(nn::linearOnes<Cpu>, x, addBuffer);
}

#endif
