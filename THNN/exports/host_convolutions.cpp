// The convolution functions that THCUNN lacks.
#ifndef TH_GENERIC_FILE
#include "THNN/cpu/connection_tables.hpp"
#include "exports/library.hpp"
#include "generic/nn/unfold.hpp"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/host_convolutions.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(SpatialConvolutionMap_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                               THTensor* table, int inputs, int outputs, int dW, int dH) {
  const nn::ConnectedLayer layer{inputs, outputs, dW, dH, false};
  callLayer(nn::connectedForward, x, y, w, b, table, &layer);
}
void THNN_(SpatialConvolutionMap_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                  THTensor*, THTensor* table, int inputs, int outputs, int dW, int dH) {
  const nn::ConnectedLayer layer{inputs, outputs, dW, dH, false};
  callLayer(nn::connectedBackward, x, dy, dx, w, table, &layer);
}
void THNN_(SpatialConvolutionMap_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                    THTensor* table, int inputs, int outputs, int dW, int dH,
                                                    accreal scale) {
  const nn::ConnectedLayer layer{inputs, outputs, dW, dH, false};
  callLayer(nn::connectedAccumulate, x, dy, dw, db, table, &layer, scale);
}

void THNN_(SpatialFullConvolutionMap_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                   THTensor* table, int inputs, int outputs, int dW, int dH) {
  const nn::ConnectedLayer layer{inputs, outputs, dW, dH, true};
  callLayer(nn::connectedForward, x, y, w, b, table, &layer);
}
void THNN_(SpatialFullConvolutionMap_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                      THTensor*, THTensor* table, int inputs, int outputs, int dW,
                                                      int dH) {
  const nn::ConnectedLayer layer{inputs, outputs, dW, dH, true};
  callLayer(nn::connectedBackward, x, dy, dx, w, table, &layer);
}
void THNN_(SpatialFullConvolutionMap_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw,
                                                        THTensor* db, THTensor* table, int inputs, int outputs, int dW,
                                                        int dH, accreal scale) {
  const nn::ConnectedLayer layer{inputs, outputs, dW, dH, true};
  callLayer(nn::connectedAccumulate, x, dy, dw, db, table, &layer, scale);
}

void THNN_(unfolded_copy)(THTensor* finput, THTensor* input, int kW, int kH, int dW, int dH, int padW, int padH,
                          int planes, int inputW, int inputH, int outputW, int outputH) {
  const nn::Unfolding unfolding{planes, {kH, kW}, {dH, dW}, {padH, padW}, {inputH, inputW}, {outputH, outputW}};
  call(nn::unfoldedCopy<Cpu>, finput, input, &unfolding);
}
void THNN_(unfolded_acc)(THTensor* finput, THTensor* input, int kW, int kH, int dW, int dH, int padW, int padH,
                         int planes, int inputW, int inputH, int outputW, int outputH) {
  const nn::Unfolding unfolding{planes, {kH, kW}, {dH, dW}, {padH, padW}, {inputH, inputW}, {outputH, outputW}};
  call(nn::unfoldedAccumulate<Cpu, Compute<real>>, finput, input, &unfolding);
}

#endif
