#ifndef TH_GENERIC_FILE
#include "generic/nn/normalization.hpp"

#include "TH/exports/call.hpp"
#include "THNN.h"
#include "THNN/cpu/groups.hpp"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/normalization.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(SoftMax_updateOutput)(THNNState*, THTensor* x, THTensor* y) {
  callLayer(nn::softMaxForward<ops::SoftMax<Compute<real>>, Cpu>, x, y);
}
void THNN_(SoftMax_updateGradInput)(THNNState*, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  callLayer(nn::softMaxBackward<ops::SoftMaxGradient<Compute<real>>, Cpu>, dy, dx, y);
}

void THNN_(LogSoftMax_updateOutput)(THNNState*, THTensor* x, THTensor* y) {
  callLayer(nn::softMaxForward<ops::LogSoftMax<Compute<real>>, Cpu>, x, y);
}
void THNN_(LogSoftMax_updateGradInput)(THNNState*, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  callLayer(nn::softMaxBackward<ops::LogSoftMaxGradient<Compute<real>>, Cpu>, dy, dx, y);
}

void THNN_(BatchNormalization_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* weight, THTensor* bias,
                                            THTensor* runningMean, THTensor* runningVar, THTensor* saveMean,
                                            THTensor* saveStd, bool train, double momentum, double eps) {
  callLayer(nn::batchNormForward<Cpu, Compute<real>>, x, y, weight, bias, runningMean, runningVar, saveMean, saveStd,
            train, momentum, eps);
}
void THNN_(BatchNormalization_backward)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* gradWeight,
                                        THTensor* gradBias, THTensor* weight, THTensor* runningMean,
                                        THTensor* runningVar, THTensor* saveMean, THTensor* saveStd, bool train,
                                        double scale, double eps) {
  callLayer(nn::batchNormBackward<Cpu, Compute<real>>, x, dy, dx, gradWeight, gradBias, weight, runningMean, runningVar,
            saveMean, saveStd, train, scale, eps);
}

void THNN_(SpatialCrossMapLRN_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* scale, int size,
                                            accreal alpha, accreal beta, accreal k) {
  callLayer(nn::responseForward<Cpu, Compute<real>>, x, y, scale, size, alpha, beta, k);
}
void THNN_(SpatialCrossMapLRN_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* scale,
                                               THTensor* y, int size, accreal alpha, accreal beta, accreal) {
  callLayer(nn::responseBackward<Cpu, Compute<real>>, x, dy, dx, scale, y, size, alpha, beta);
}

#endif
