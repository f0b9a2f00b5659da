#ifndef TH_GENERIC_FILE
#include "generic/nn/pooling.hpp"

#include "exports/library.hpp"

using namespace rk;
using nn::Pooling;
using Rule = ops::WindowAxis::Rule;

#define TH_GENERIC_FILE "generic/exports/pooling.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(TemporalMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, THIndexTensor* indices,
                                            int kW, int dW) {
  callLayer(state, nn::maxPool<LayerDevice>, input, output, indices, Pooling::temporal(kW, dW));
}
void THNN_(TemporalMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                               THTensor* gradInput, THIndexTensor* indices, int kW, int dW) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices, Pooling::temporal(kW, dW));
}

void THNN_(SpatialMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, THIndexTensor* indices,
                                           int kW, int kH, int dW, int dH, int padW, int padH, bool ceil) {
  callLayer(state, nn::maxPool<LayerDevice>, input, output, indices,
            Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil));
}
void THNN_(SpatialMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                              THTensor* gradInput, THIndexTensor* indices, int kW, int kH, int dW,
                                              int dH, int padW, int padH, bool ceil) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil));
}

void THNN_(SpatialDilatedMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                  THIndexTensor* indices, int kW, int kH, int dW, int dH, int padW,
                                                  int padH, int gapW, int gapH, bool ceil) {
  callLayer(state, nn::maxPool<LayerDevice>, input, output, indices,
            Pooling::regular({{kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}
void THNN_(SpatialDilatedMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, THIndexTensor* indices, int kW, int kH,
                                                     int dW, int dH, int padW, int padH, int gapW, int gapH,
                                                     bool ceil) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}

void THNN_(VolumetricMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                              THIndexTensor* indices, int kT, int kW, int kH, int dT, int dW, int dH,
                                              int padT, int padW, int padH, bool ceil) {
  callLayer(state, nn::maxPool<LayerDevice>, input, output, indices,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil));
}
void THNN_(VolumetricMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                 THTensor* gradInput, THIndexTensor* indices, int kT, int kW, int kH,
                                                 int dT, int dW, int dH, int padT, int padW, int padH, bool ceil) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil));
}

void THNN_(VolumetricDilatedMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                     THIndexTensor* indices, int kT, int kW, int kH, int dT, int dW,
                                                     int dH, int padT, int padW, int padH, int gapT, int gapW, int gapH,
                                                     bool ceil) {
  callLayer(state, nn::maxPool<LayerDevice>, input, output, indices,
            Pooling::regular({{kT, dT, padT, gapT}, {kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}
void THNN_(VolumetricDilatedMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradInput, THIndexTensor* indices, int kT, int kW,
                                                        int kH, int dT, int dW, int dH, int padT, int padW, int padH,
                                                        int gapT, int gapW, int gapH, bool ceil) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kT, dT, padT, gapT}, {kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}

void THNN_(SpatialAdaptiveMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                   THIndexTensor* indices, int width, int height) {
  callLayer(state, nn::maxPool<LayerDevice>, input, output, indices,
            Pooling::adaptive(Rule::AdaptiveInFloat, height, width));
}
void THNN_(SpatialAdaptiveMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                      THTensor* gradInput, THIndexTensor* indices) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::adaptive(Rule::AdaptiveInFloat));
}

void THNN_(SpatialFractionalMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int outW,
                                                     int outH, int kW, int kH, THIndexTensor* indices,
                                                     THTensor* samples) {
  callLayer(state, nn::fractionalMaxPool<LayerDevice, RK_REAL>, input, output, indices, samples,
            Pooling::fractional({{kH, outH}, {kW, outW}}));
}
void THNN_(SpatialFractionalMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradInput, int outW, int outH, int kW, int kH,
                                                        THIndexTensor* indices) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::fractional({{kH, outH}, {kW, outW}}));
}

// Unlike the other volumetric layers, this one has time as its last axis.
void THNN_(VolumetricFractionalMaxPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int outT,
                                                        int outW, int outH, int kT, int kW, int kH,
                                                        THIndexTensor* indices, THTensor* samples) {
  callLayer(state, nn::fractionalMaxPool<LayerDevice, RK_REAL>, input, output, indices, samples,
            Pooling::fractional({{kH, outH}, {kW, outW}, {kT, outT}}));
}
void THNN_(VolumetricFractionalMaxPooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                           THTensor* gradInput, int outT, int outW, int outH, int kT,
                                                           int kW, int kH, THIndexTensor* indices) {
  callLayer(state, nn::maxPoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::fractional({{kH, outH}, {kW, outW}, {kT, outT}}));
}

void THNN_(SpatialMaxUnpooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                             THIndexTensor* indices, int width, int height) {
  callLayer(state, nn::unpool<LayerDevice>, input, output, indices, Pooling::undone({{height}, {width}}));
}
void THNN_(SpatialMaxUnpooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                THTensor* gradInput, THIndexTensor* indices, int width, int height) {
  callLayer(state, nn::unpoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::undone({{height}, {width}}));
}

void THNN_(VolumetricMaxUnpooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                THIndexTensor* indices, int oT, int oW, int oH, int dT, int dW, int dH,
                                                int padT, int padW, int padH) {
  callLayer(state, nn::unpool<LayerDevice>, input, output, indices,
            Pooling::undone({{oT, dT, padT}, {oH, dH, padH}, {oW, dW, padW}}));
}
void THNN_(VolumetricMaxUnpooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                   THTensor* gradInput, THIndexTensor* indices, int oT, int oW, int oH,
                                                   int dT, int dW, int dH, int padT, int padW, int padH) {
  callLayer(state, nn::unpoolBackward<LayerDevice>, input, gradOutput, gradInput, indices,
            Pooling::undone({{oT, dT, padT}, {oH, dH, padH}, {oW, dW, padW}}));
}

void THNN_(SpatialAveragePooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int kW, int kH,
                                               int dW, int dH, int padW, int padH, bool ceil, bool countPadding) {
  callLayer(state, nn::averagePool<LayerDevice>, input, output,
            Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil), countPadding);
}
void THNN_(SpatialAveragePooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                  THTensor* gradInput, int kW, int kH, int dW, int dH, int padW,
                                                  int padH, bool ceil, bool countPadding) {
  callLayer(state, nn::averagePoolBackward<LayerDevice>, input, gradOutput, gradInput,
            Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil), countPadding);
}

void THNN_(VolumetricAveragePooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int kT, int kW,
                                                  int kH, int dT, int dW, int dH, int padT, int padW, int padH,
                                                  bool ceil, bool countPadding) {
  callLayer(state, nn::averagePool<LayerDevice>, input, output,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil), countPadding);
}
void THNN_(VolumetricAveragePooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, int kT, int kW, int kH, int dT, int dW,
                                                     int dH, int padT, int padW, int padH, bool ceil,
                                                     bool countPadding) {
  callLayer(state, nn::averagePoolBackward<LayerDevice>, input, gradOutput, gradInput,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil), countPadding);
}

void THNN_(SpatialAdaptiveAveragePooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int width,
                                                       int height) {
  callLayer(state, nn::averagePool<LayerDevice>, input, output, Pooling::adaptive(Rule::Adaptive, height, width),
            false);
}
void THNN_(SpatialAdaptiveAveragePooling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                          THTensor* gradInput) {
  callLayer(state, nn::averagePoolBackward<LayerDevice>, input, gradOutput, gradInput,
            Pooling::adaptive(Rule::Adaptive), false);
}

void THNN_(TemporalSubSampling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, THTensor* weight,
                                             THTensor* bias, int kW, int dW, int frameSize) {
  callLayer(state, nn::subSample<LayerDevice, RK_REAL>, input, output, weight, bias, Pooling::temporal(kW, dW),
            frameSize);
}
void THNN_(TemporalSubSampling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                THTensor* gradInput, THTensor* weight, int kW, int dW) {
  callLayer(state, nn::subSampleBackward<LayerDevice, RK_REAL>, input, gradOutput, gradInput, weight,
            Pooling::temporal(kW, dW));
}
void THNN_(TemporalSubSampling_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                  THTensor* gradWeight, THTensor* gradBias, int kW, int dW,
                                                  accreal scale) {
  callLayer(state, nn::subSampleParameters<LayerDevice, RK_REAL>, input, gradOutput, gradWeight, gradBias,
            Pooling::temporal(kW, dW), scale);
}

void THNN_(SpatialSubSampling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, THTensor* weight,
                                            THTensor* bias, int kW, int kH, int dW, int dH) {
  callLayer(state, nn::subSample<LayerDevice, RK_REAL>, input, output, weight, bias,
            Pooling::regular({{kH, dH}, {kW, dW}}), 0);
}
void THNN_(SpatialSubSampling_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                               THTensor* gradInput, THTensor* weight, int kW, int kH, int dW, int dH) {
  callLayer(state, nn::subSampleBackward<LayerDevice, RK_REAL>, input, gradOutput, gradInput, weight,
            Pooling::regular({{kH, dH}, {kW, dW}}));
}
void THNN_(SpatialSubSampling_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                 THTensor* gradWeight, THTensor* gradBias, int kW, int kH, int dW,
                                                 int dH, accreal scale) {
  callLayer(state, nn::subSampleParameters<LayerDevice, RK_REAL>, input, gradOutput, gradWeight, gradBias,
            Pooling::regular({{kH, dH}, {kW, dW}}), scale);
}

void THNN_(FeatureLPPooling_updateOutput)(THNNState* state, THTensor* input, THTensor* output, accreal power, int width,
                                          int stride, bool batchMode) {
  callLayer(state, nn::featureLpPool<LayerDevice>, input, output, power, width, stride, batchMode);
}
void THNN_(FeatureLPPooling_updateGradInput)(THNNState* state, THTensor* gradOutput, THTensor* input, THTensor* output,
                                             THTensor* gradInput, accreal power, int width, int stride,
                                             bool batchMode) {
  callLayer(state, nn::featureLpPoolBackward<LayerDevice>, gradOutput, input, output, gradInput, power, width, stride,
            batchMode);
}

#endif
