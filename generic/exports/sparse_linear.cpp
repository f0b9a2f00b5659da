#ifndef TH_GENERIC_FILE
#include "generic/nn/sparse_linear.hpp"

#include "exports/library.hpp"
#include "generic/nn/index_linear.hpp"

using namespace rk;
using enum nn::SparseForm;

#define TH_GENERIC_FILE "generic/exports/sparse_linear.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(SparseLinear_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* weight, THTensor* bias) {
  callLayer(state, nn::sparseLinearForward<LayerDevice, Triples>, x, y, weight, bias);
}
void THNN_(SparseLinear_legacyUpdateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* weight,
                                            THTensor* bias) {
  callLayer(state, nn::sparseLinearForward<LayerDevice, BatchOfPairs>, x, y, weight, bias);
}
void THNN_(SparseLinear_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* gradWeight,
                                           THTensor* gradBias, THTensor* weight, THTensor*, accreal weightDecay,
                                           accreal scale) {
  callLayer(state, nn::sparseLinearAccumulate<LayerDevice, Triples>, x, dy, gradWeight, gradBias, weight, weightDecay,
            scale);
}
void THNN_(SparseLinear_legacyAccGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* gradWeight,
                                                 THTensor* gradBias, THTensor* weight, THTensor*, accreal weightDecay,
                                                 accreal scale) {
  callLayer(state, nn::sparseLinearAccumulate<LayerDevice, BatchOfPairs>, x, dy, gradWeight, gradBias, weight,
            weightDecay, scale);
}
void THNN_(SparseLinear_updateParameters)(THNNState* state, THTensor* weight, THTensor* bias, THTensor* gradWeight,
                                          THTensor* gradBias, THTensor* x, accreal learningRate) {
  callLayer(state, nn::sparseLinearStep<LayerDevice, Triples>, weight, bias, gradWeight, gradBias, x, learningRate);
}
void THNN_(SparseLinear_legacyUpdateParameters)(THNNState* state, THTensor* weight, THTensor* bias,
                                                THTensor* gradWeight, THTensor* gradBias, THTensor* x,
                                                accreal learningRate) {
  callLayer(state, nn::sparseLinearStep<LayerDevice, BatchOfPairs>, weight, bias, gradWeight, gradBias, x,
            learningRate);
}
void THNN_(SparseLinear_zeroGradParameters)(THNNState* state, THTensor* gradWeight, THTensor* gradBias, THTensor* x) {
  callLayer(state, nn::sparseLinearClear<LayerDevice, Triples>, gradWeight, gradBias, x);
}
void THNN_(SparseLinear_legacyZeroGradParameters)(THNNState* state, THTensor* gradWeight, THTensor* gradBias,
                                                  THTensor* x) {
  callLayer(state, nn::sparseLinearClear<LayerDevice, BatchOfPairs>, gradWeight, gradBias, x);
}

// The running sums of the sizes are not trusted, so they are not read.
void THNN_(IndexLinear_updateOutput)(THNNState* state, THIndexTensor* keys, long keysOffset, THTensor* values,
                                     THIndexTensor* sizes, THIndexTensor*, THTensor* y, THTensor* weight,
                                     THTensor* bias, THTensor* normalizedValues, int train) {
  callLayer(state, nn::indexLinearForward<LayerDevice>, keys, keysOffset, values, sizes, y, weight, bias,
            normalizedValues, train);
}
void THNN_(IndexLinear_accGradParameters)(THNNState* state, THIndexTensor* keys, long keysOffset, THTensor* values,
                                          THIndexTensor* sizes, THIndexTensor*, THTensor* dy, THTensor* gradWeight,
                                          THTensor* gradBias, THTensor* weight, THTensor* bias, THTensor*, accreal,
                                          accreal scale) {
  callLayer(state, nn::indexLinearGradients<LayerDevice>, keys, keysOffset, values, sizes, dy, gradWeight, gradBias,
            weight, bias, scale);
}
void THNN_(IndexLinear_accUpdateGradParameters)(THNNState* state, THIndexTensor* keys, long keysOffset,
                                                THTensor* values, THIndexTensor* sizes, THIndexTensor*, THTensor* dy,
                                                THTensor* weight, THTensor* bias, accreal weightDecay, accreal scale) {
  callLayer(state, nn::indexLinearFusedStep<LayerDevice>, keys, keysOffset, values, sizes, dy, weight, bias,
            weightDecay, scale);
}
void THNN_(IndexLinear_updateParameters)(THNNState* state, THTensor* gradWeight, THTensor* gradBias, THTensor* weight,
                                         THTensor* bias, THIndexTensor* keys, THIndexTensor*, long keysOffset,
                                         accreal weightDecay, accreal learningRate) {
  callLayer(state, nn::indexLinearStep<LayerDevice>, gradWeight, gradBias, weight, bias, keys, keysOffset, weightDecay,
            learningRate);
}

#endif
