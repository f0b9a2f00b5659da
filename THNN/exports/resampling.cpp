#ifndef TH_GENERIC_FILE
#include "generic/nn/resampling.hpp"

#include "TH/exports/call.hpp"
#include "THNN.h"
#include "THNN/cpu/planes.hpp"

using namespace rk;
using nn::Resizing;
using Rule = ops::ResampleAxis::Rule;

#define TH_GENERIC_FILE "THNN/exports/resampling.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(SpatialReflectionPadding_updateOutput)(THNNState*, THTensor* input, THTensor* output, int left, int right,
                                                  int top, int bottom) {
  callLayer(nn::resizePlanes<Cpu>, input, output, Resizing{Rule::Reflect, 2, {{top, bottom}, {left, right}}});
}
void THNN_(SpatialReflectionPadding_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, int left, int right, int top, int bottom) {
  callLayer(nn::resizePlanesBackward<Cpu>, input, gradOutput, gradInput,
            Resizing{Rule::Reflect, 2, {{top, bottom}, {left, right}}});
}

void THNN_(SpatialReplicationPadding_updateOutput)(THNNState*, THTensor* input, THTensor* output, int left, int right,
                                                   int top, int bottom) {
  callLayer(nn::resizePlanes<Cpu>, input, output, Resizing{Rule::Replicate, 2, {{top, bottom}, {left, right}}});
}
void THNN_(SpatialReplicationPadding_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                      THTensor* gradInput, int left, int right, int top, int bottom) {
  callLayer(nn::resizePlanesBackward<Cpu>, input, gradOutput, gradInput,
            Resizing{Rule::Replicate, 2, {{top, bottom}, {left, right}}});
}

void THNN_(VolumetricReplicationPadding_updateOutput)(THNNState*, THTensor* input, THTensor* output, int left,
                                                      int right, int top, int bottom, int front, int back) {
  callLayer(nn::resizePlanes<Cpu>, input, output,
            Resizing{Rule::Replicate, 3, {{front, back}, {top, bottom}, {left, right}}});
}
void THNN_(VolumetricReplicationPadding_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                         THTensor* gradInput, int left, int right, int top, int bottom,
                                                         int front, int back) {
  callLayer(nn::resizePlanesBackward<Cpu>, input, gradOutput, gradInput,
            Resizing{Rule::Replicate, 3, {{front, back}, {top, bottom}, {left, right}}});
}

void THNN_(SpatialUpSamplingNearest_updateOutput)(THNNState*, THTensor* input, THTensor* output, int scale) {
  callLayer(nn::resizePlanes<Cpu>, input, output, Resizing::nearest(2, scale));
}
void THNN_(SpatialUpSamplingNearest_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, int scale) {
  callLayer(nn::resizePlanesBackward<Cpu>, input, gradOutput, gradInput, Resizing::nearest(2, scale));
}

void THNN_(VolumetricUpSamplingNearest_updateOutput)(THNNState*, THTensor* input, THTensor* output, int scale) {
  callLayer(nn::resizePlanes<Cpu>, input, output, Resizing::nearest(3, scale));
}
void THNN_(VolumetricUpSamplingNearest_updateGradInput)(THNNState*, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradInput, int scale) {
  callLayer(nn::resizePlanesBackward<Cpu>, input, gradOutput, gradInput, Resizing::nearest(3, scale));
}

void THNN_(SpatialUpSamplingBilinear_updateOutput)(THNNState*, THTensor* input, THTensor* output, int outH, int outW) {
  callLayer(nn::resizePlanes<Cpu>, input, output, Resizing::linear({outH, outW}));
}
void THNN_(SpatialUpSamplingBilinear_updateGradInput)(THNNState*, THTensor* gradOutput, THTensor* gradInput, int batch,
                                                      int channels, int inH, int inW, int outH, int outW) {
  callLayer(nn::interpolateBackward<Cpu>, gradOutput, gradInput, Dims{batch, channels, inH, inW},
            Resizing::linear({outH, outW}));
}

void THNN_(VolumetricUpSamplingTrilinear_updateOutput)(THNNState*, THTensor* input, THTensor* output, int outD,
                                                       int outH, int outW) {
  callLayer(nn::resizePlanes<Cpu>, input, output, Resizing::linear({outD, outH, outW}));
}
void THNN_(VolumetricUpSamplingTrilinear_updateGradInput)(THNNState*, THTensor* gradOutput, THTensor* gradInput,
                                                          int batch, int channels, int inD, int inH, int inW, int outD,
                                                          int outH, int outW) {
  callLayer(nn::interpolateBackward<Cpu>, gradOutput, gradInput, Dims{batch, channels, inD, inH, inW},
            Resizing::linear({outD, outH, outW}));
}

void THNN_(SpatialGridSamplerBilinear_updateOutput)(THNNState*, THTensor* input, THTensor* grid, THTensor* output) {
  callLayer(nn::sampleGrid<Cpu>, input, grid, output);
}
void THNN_(SpatialGridSamplerBilinear_updateGradInput)(THNNState*, THTensor* input, THTensor* gradInput, THTensor* grid,
                                                       THTensor* gradGrid, THTensor* gradOutput) {
  callLayer(nn::sampleGridBackward<Cpu>, input, gradInput, grid, gradGrid, gradOutput);
}

#endif
