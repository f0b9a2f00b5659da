#ifndef TH_GENERIC_FILE
#include "generic/nn/normalization.hpp"

#include "exports/library.hpp"

using namespace rk;

#define TH_GENERIC_FILE "generic/exports/normalization.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(SoftMax_updateOutput)(THNNState* state, THTensor* x, THTensor* y) {
  callLayer(state, nn::softMaxForward<ops::SoftMax<RK_COMPUTE>, LayerDevice>, x, y);
}
void THNN_(SoftMax_updateGradInput)(THNNState* state, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  callLayer(state, nn::softMaxBackward<ops::SoftMaxGradient<RK_COMPUTE>, LayerDevice>, dy, dx, y);
}

void THNN_(LogSoftMax_updateOutput)(THNNState* state, THTensor* x, THTensor* y) {
  callLayer(state, nn::softMaxForward<ops::LogSoftMax<RK_COMPUTE>, LayerDevice>, x, y);
}
void THNN_(LogSoftMax_updateGradInput)(THNNState* state, THTensor*, THTensor* dy, THTensor* dx, THTensor* y) {
  callLayer(state, nn::softMaxBackward<ops::LogSoftMaxGradient<RK_COMPUTE>, LayerDevice>, dy, dx, y);
}

void THNN_(BatchNormalization_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* weight,
                                            THTensor* bias, THTensor* runningMean, THTensor* runningVar,
                                            THTensor* saveMean, THTensor* saveStd, bool train, double momentum,
                                            double eps) {
  callLayer(state, nn::batchNormForward<LayerDevice, RK_COMPUTE>, x, y, weight, bias, runningMean, runningVar, saveMean,
            saveStd, train, momentum, eps);
}
void THNN_(BatchNormalization_backward)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* gradWeight,
                                        THTensor* gradBias, THTensor* weight, THTensor* runningMean,
                                        THTensor* runningVar, THTensor* saveMean, THTensor* saveStd, bool train,
                                        double scale, double eps) {
  callLayer(state, nn::batchNormBackward<LayerDevice, RK_COMPUTE>, x, dy, dx, gradWeight, gradBias, weight, runningMean,
            runningVar, saveMean, saveStd, train, scale, eps);
}

void THNN_(SpatialCrossMapLRN_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* scale, int size,
                                            accreal alpha, accreal beta, accreal k) {
  callLayer(state, nn::responseForward<LayerDevice, RK_COMPUTE>, x, y, scale, size, alpha, beta, k);
}
void THNN_(SpatialCrossMapLRN_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                               THTensor* scale, THTensor* y, int size, accreal alpha, accreal beta,
                                               accreal) {
  callLayer(state, nn::responseBackward<LayerDevice, RK_COMPUTE>, x, dy, dx, scale, y, size, alpha, beta);
}

#endif
