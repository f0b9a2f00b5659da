#ifndef TH_GENERIC_FILE
#include "generic/nn/resampling.hpp"

#include "exports/library.hpp"

using namespace rk;
using nn::Resizing;
using Rule = ops::ResampleAxis::Rule;

#define TH_GENERIC_FILE "generic/exports/resampling.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(SpatialReflectionPadding_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int left,
                                                  int right, int top, int bottom) {
  callLayer(state, nn::resizePlanes<LayerDevice>, input, output,
            Resizing{Rule::Reflect, 2, {{top, bottom}, {left, right}}});
}
void THNN_(SpatialReflectionPadding_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, int left, int right, int top, int bottom) {
  callLayer(state, nn::resizePlanesBackward<LayerDevice>, input, gradOutput, gradInput,
            Resizing{Rule::Reflect, 2, {{top, bottom}, {left, right}}});
}

void THNN_(SpatialReplicationPadding_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int left,
                                                   int right, int top, int bottom) {
  callLayer(state, nn::resizePlanes<LayerDevice>, input, output,
            Resizing{Rule::Replicate, 2, {{top, bottom}, {left, right}}});
}
void THNN_(SpatialReplicationPadding_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                      THTensor* gradInput, int left, int right, int top, int bottom) {
  callLayer(state, nn::resizePlanesBackward<LayerDevice>, input, gradOutput, gradInput,
            Resizing{Rule::Replicate, 2, {{top, bottom}, {left, right}}});
}

void THNN_(VolumetricReplicationPadding_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int left,
                                                      int right, int top, int bottom, int front, int back) {
  callLayer(state, nn::resizePlanes<LayerDevice>, input, output,
            Resizing{Rule::Replicate, 3, {{front, back}, {top, bottom}, {left, right}}});
}
void THNN_(VolumetricReplicationPadding_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                         THTensor* gradInput, int left, int right, int top, int bottom,
                                                         int front, int back) {
  callLayer(state, nn::resizePlanesBackward<LayerDevice>, input, gradOutput, gradInput,
            Resizing{Rule::Replicate, 3, {{front, back}, {top, bottom}, {left, right}}});
}

void THNN_(SpatialUpSamplingNearest_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int scale) {
  callLayer(state, nn::resizePlanes<LayerDevice>, input, output, Resizing::nearest(2, scale));
}
void THNN_(SpatialUpSamplingNearest_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                     THTensor* gradInput, int scale) {
  callLayer(state, nn::resizePlanesBackward<LayerDevice>, input, gradOutput, gradInput, Resizing::nearest(2, scale));
}

void THNN_(VolumetricUpSamplingNearest_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int scale) {
  callLayer(state, nn::resizePlanes<LayerDevice>, input, output, Resizing::nearest(3, scale));
}
void THNN_(VolumetricUpSamplingNearest_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradInput, int scale) {
  callLayer(state, nn::resizePlanesBackward<LayerDevice>, input, gradOutput, gradInput, Resizing::nearest(3, scale));
}

void THNN_(SpatialUpSamplingBilinear_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int outH,
                                                   int outW) {
  callLayer(state, nn::resizePlanes<LayerDevice>, input, output, Resizing::linear({outH, outW}));
}
void THNN_(SpatialUpSamplingBilinear_updateGradInput)(THNNState* state, THTensor* gradOutput, THTensor* gradInput,
                                                      int batch, int channels, int inH, int inW, int outH, int outW) {
  callLayer(state, nn::interpolateBackward<LayerDevice>, gradOutput, gradInput, Dims{batch, channels, inH, inW},
            Resizing::linear({outH, outW}));
}

void THNN_(VolumetricUpSamplingTrilinear_updateOutput)(THNNState* state, THTensor* input, THTensor* output, int outD,
                                                       int outH, int outW) {
  callLayer(state, nn::resizePlanes<LayerDevice>, input, output, Resizing::linear({outD, outH, outW}));
}
void THNN_(VolumetricUpSamplingTrilinear_updateGradInput)(THNNState* state, THTensor* gradOutput, THTensor* gradInput,
                                                          int batch, int channels, int inD, int inH, int inW, int outD,
                                                          int outH, int outW) {
  callLayer(state, nn::interpolateBackward<LayerDevice>, gradOutput, gradInput, Dims{batch, channels, inD, inH, inW},
            Resizing::linear({outD, outH, outW}));
}

void THNN_(SpatialGridSamplerBilinear_updateOutput)(THNNState* state, THTensor* input, THTensor* grid,
                                                    THTensor* output) {
  callLayer(state, nn::sampleGrid<LayerDevice>, input, grid, output);
}
void THNN_(SpatialGridSamplerBilinear_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradInput,
                                                       THTensor* grid, THTensor* gradGrid, THTensor* gradOutput) {
  callLayer(state, nn::sampleGridBackward<LayerDevice>, input, gradInput, grid, gradGrid, gradOutput);
}

#endif
