#ifndef TH_GENERIC_FILE
#include "generic/nn/pooling.hpp"

#include "TH/exports/call.hpp"
#include "THNN.h"
#include "THNN/cpu/planes.hpp"

using namespace rk;
using nn::Pooling;
using Rule = ops::WindowAxis::Rule;

#define TH_GENERIC_FILE "THNN/exports/pooling.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(TemporalMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THIndexTensor* indices,
                                            int kW, int dW) {
  callLayer(nn::maxPool<Cpu>, input, output, indices, Pooling::temporal(kW, dW));
}
void THNN_(TemporalMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput, THTensor* gradInput,
                                               THIndexTensor* indices, int kW, int dW) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices, Pooling::temporal(kW, dW));
}

void THNN_(SpatialMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THIndexTensor* indices,
                                           int kW, int kH, int dW, int dH, int padW, int padH, bool ceil) {
  callLayer(nn::maxPool<Cpu>, input, output, indices, Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil));
}
void THNN_(SpatialMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput, THTensor* gradInput,
                                              THIndexTensor* indices, int kW, int kH, int dW, int dH, int padW,
                                              int padH, bool ceil) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil));
}

void THNN_(SpatialDilatedMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THIndexTensor* indices,
                                                  int kW, int kH, int dW, int dH, int padW, int padH, int gapW,
                                                  int gapH, bool ceil) {
  callLayer(nn::maxPool<Cpu>, input, output, indices,
            Pooling::regular({{kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}
void THNN_(SpatialDilatedMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, THIndexTensor* indices, int kW, int kH,
                                                     int dW, int dH, int padW, int padH, int gapW, int gapH,
                                                     bool ceil) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}

void THNN_(VolumetricMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THIndexTensor* indices,
                                              int kT, int kW, int kH, int dT, int dW, int dH, int padT, int padW,
                                              int padH, bool ceil) {
  callLayer(nn::maxPool<Cpu>, input, output, indices,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil));
}
void THNN_(VolumetricMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput, THTensor* gradInput,
                                                 THIndexTensor* indices, int kT, int kW, int kH, int dT, int dW, int dH,
                                                 int padT, int padW, int padH, bool ceil) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil));
}

void THNN_(VolumetricDilatedMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output,
                                                     THIndexTensor* indices, int kT, int kW, int kH, int dT, int dW,
                                                     int dH, int padT, int padW, int padH, int gapT, int gapW, int gapH,
                                                     bool ceil) {
  callLayer(nn::maxPool<Cpu>, input, output, indices,
            Pooling::regular({{kT, dT, padT, gapT}, {kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}
void THNN_(VolumetricDilatedMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradInput, THIndexTensor* indices, int kT, int kW,
                                                        int kH, int dT, int dW, int dH, int padT, int padW, int padH,
                                                        int gapT, int gapW, int gapH, bool ceil) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices,
            Pooling::regular({{kT, dT, padT, gapT}, {kH, dH, padH, gapH}, {kW, dW, padW, gapW}}, ceil));
}

void THNN_(SpatialAdaptiveMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output,
                                                   THIndexTensor* indices, int width, int height) {
  callLayer(nn::maxPool<Cpu>, input, output, indices, Pooling::adaptive(Rule::AdaptiveInFloat, height, width));
}
void THNN_(SpatialAdaptiveMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                      THTensor* gradInput, THIndexTensor* indices) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices, Pooling::adaptive(Rule::AdaptiveInFloat));
}

void THNN_(SpatialFractionalMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, int outW, int outH,
                                                     int kW, int kH, THIndexTensor* indices, THTensor* samples) {
  callLayer(nn::fractionalMaxPool<Cpu, real>, input, output, indices, samples,
            Pooling::fractional({{kH, outH}, {kW, outW}}));
}
void THNN_(SpatialFractionalMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradInput, int outW, int outH, int kW, int kH,
                                                        THIndexTensor* indices) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices,
            Pooling::fractional({{kH, outH}, {kW, outW}}));
}

// Unlike the other volumetric layers, this one has time as its last axis.
void THNN_(VolumetricFractionalMaxPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, int outT,
                                                        int outW, int outH, int kT, int kW, int kH,
                                                        THIndexTensor* indices, THTensor* samples) {
  callLayer(nn::fractionalMaxPool<Cpu, real>, input, output, indices, samples,
            Pooling::fractional({{kH, outH}, {kW, outW}, {kT, outT}}));
}
void THNN_(VolumetricFractionalMaxPooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                           THTensor* gradInput, int outT, int outW, int outH, int kT,
                                                           int kW, int kH, THIndexTensor* indices) {
  callLayer(nn::maxPoolBackward<Cpu>, input, gradOutput, gradInput, indices,
            Pooling::fractional({{kH, outH}, {kW, outW}, {kT, outT}}));
}

void THNN_(SpatialMaxUnpooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THIndexTensor* indices,
                                             int width, int height) {
  callLayer(nn::unpool<Cpu>, input, output, indices, Pooling::undone({{height}, {width}}));
}
void THNN_(SpatialMaxUnpooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput, THTensor* gradInput,
                                                THIndexTensor* indices, int width, int height) {
  callLayer(nn::unpoolBackward<Cpu>, input, gradOutput, gradInput, indices, Pooling::undone({{height}, {width}}));
}

void THNN_(VolumetricMaxUnpooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THIndexTensor* indices,
                                                int oT, int oW, int oH, int dT, int dW, int dH, int padT, int padW,
                                                int padH) {
  callLayer(nn::unpool<Cpu>, input, output, indices, Pooling::undone({{oT, dT, padT}, {oH, dH, padH}, {oW, dW, padW}}));
}
void THNN_(VolumetricMaxUnpooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                   THTensor* gradInput, THIndexTensor* indices, int oT, int oW, int oH,
                                                   int dT, int dW, int dH, int padT, int padW, int padH) {
  callLayer(nn::unpoolBackward<Cpu>, input, gradOutput, gradInput, indices,
            Pooling::undone({{oT, dT, padT}, {oH, dH, padH}, {oW, dW, padW}}));
}

void THNN_(SpatialAveragePooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, int kW, int kH, int dW,
                                               int dH, int padW, int padH, bool ceil, bool countPadding) {
  callLayer(nn::averagePool<Cpu>, input, output, Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil),
            countPadding);
}
void THNN_(SpatialAveragePooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                  THTensor* gradInput, int kW, int kH, int dW, int dH, int padW,
                                                  int padH, bool ceil, bool countPadding) {
  callLayer(nn::averagePoolBackward<Cpu>, input, gradOutput, gradInput,
            Pooling::regular({{kH, dH, padH}, {kW, dW, padW}}, ceil), countPadding);
}

void THNN_(VolumetricAveragePooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, int kT, int kW, int kH,
                                                  int dT, int dW, int dH, int padT, int padW, int padH, bool ceil,
                                                  bool countPadding) {
  callLayer(nn::averagePool<Cpu>, input, output,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil), countPadding);
}
void THNN_(VolumetricAveragePooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, int kT, int kW, int kH, int dT, int dW,
                                                     int dH, int padT, int padW, int padH, bool ceil,
                                                     bool countPadding) {
  callLayer(nn::averagePoolBackward<Cpu>, input, gradOutput, gradInput,
            Pooling::regular({{kT, dT, padT}, {kH, dH, padH}, {kW, dW, padW}}, ceil), countPadding);
}

void THNN_(SpatialAdaptiveAveragePooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, int width,
                                                       int height) {
  callLayer(nn::averagePool<Cpu>, input, output, Pooling::adaptive(Rule::Adaptive, height, width), false);
}
void THNN_(SpatialAdaptiveAveragePooling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                          THTensor* gradInput) {
  callLayer(nn::averagePoolBackward<Cpu>, input, gradOutput, gradInput, Pooling::adaptive(Rule::Adaptive), false);
}

void THNN_(TemporalSubSampling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THTensor* weight,
                                             THTensor* bias, int kW, int dW, int frameSize) {
  callLayer(nn::subSample<Cpu, real>, input, output, weight, bias, Pooling::temporal(kW, dW), frameSize);
}
void THNN_(TemporalSubSampling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput, THTensor* gradInput,
                                                THTensor* weight, int kW, int dW) {
  callLayer(nn::subSampleBackward<Cpu, real>, input, gradOutput, gradInput, weight, Pooling::temporal(kW, dW));
}
void THNN_(TemporalSubSampling_accGradParameters)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                  THTensor* gradWeight, THTensor* gradBias, int kW, int dW,
                                                  accreal scale) {
  callLayer(nn::subSampleParameters<Cpu, real>, input, gradOutput, gradWeight, gradBias, Pooling::temporal(kW, dW),
            scale);
}

void THNN_(SpatialSubSampling_updateOutput)(THNNState*, THTensor* input, THTensor* output, THTensor* weight,
                                            THTensor* bias, int kW, int kH, int dW, int dH) {
  callLayer(nn::subSample<Cpu, real>, input, output, weight, bias, Pooling::regular({{kH, dH}, {kW, dW}}), 0);
}
void THNN_(SpatialSubSampling_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput, THTensor* gradInput,
                                               THTensor* weight, int kW, int kH, int dW, int dH) {
  callLayer(nn::subSampleBackward<Cpu, real>, input, gradOutput, gradInput, weight,
            Pooling::regular({{kH, dH}, {kW, dW}}));
}
void THNN_(SpatialSubSampling_accGradParameters)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                 THTensor* gradWeight, THTensor* gradBias, int kW, int kH, int dW,
                                                 int dH, accreal scale) {
  callLayer(nn::subSampleParameters<Cpu, real>, input, gradOutput, gradWeight, gradBias,
            Pooling::regular({{kH, dH}, {kW, dW}}), scale);
}

void THNN_(FeatureLPPooling_updateOutput)(THNNState*, THTensor* input, THTensor* output, accreal power, int width,
                                          int stride, bool batchMode) {
  callLayer(nn::featureLpPool<Cpu>, input, output, power, width, stride, batchMode);
}
void THNN_(FeatureLPPooling_updateGradInput)(THNNState*, THTensor* gradOutput, THTensor* input, THTensor* output,
                                             THTensor* gradInput, accreal power, int width, int stride,
                                             bool batchMode) {
  callLayer(nn::featureLpPoolBackward<Cpu>, gradOutput, input, output, gradInput, power, width, stride, batchMode);
}

// No header declares these.
TH_API nn::FeatureSizes THNN_(FeatureLPPooling_upcastCPU)(THTensor* tensor, bool batchMode) {
  return call(nn::describeFeatures<Cpu>, tensor, batchMode);
}
TH_API void THNN_(FeatureLPPooling_resizeForOutputCPU)(THTensor* result, THTensor* input, bool batchMode, int width,
                                                       int stride) {
  call(nn::resizeForFeatures<Cpu>, result, input, batchMode, width, stride);
}
TH_API void THNN_(FeatureLPPooling_resizeCPU)(THTensor* result, THTensor* source) {
  call(nn::resizeLike<Cpu>, result, source);
}

#endif
