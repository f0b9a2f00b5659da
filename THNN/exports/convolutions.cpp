#ifndef TH_GENERIC_FILE
#include "THNN/exports/convolutions.hpp"

#include "THNN/cpu/connection_tables.hpp"
#include "generic/nn/unfold.hpp"

using namespace rk;
using namespace rk::nn::layers;

#define TH_GENERIC_FILE "THNN/exports/convolutions.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(TemporalConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b, int kW,
                                             int dW, int, int) {
  forward(temporal(kW, dW), x, y, w, b);
}
void THNN_(TemporalConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                int kW, int dW) {
  backward(temporal(kW, dW), x, dy, dx, w);
}
void THNN_(TemporalConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                  int kW, int dW, accreal scale) {
  accumulate(temporal(kW, dW), scale, x, dy, dw, db);
}

void THNN_(TemporalRowConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                THTensor* finput, THTensor*, int kW, int dW, int padW, bool featFirst) {
  forward(row(kW, dW, padW, featFirst), x, y, w, b, finput);
}
void THNN_(TemporalRowConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                   THTensor*, THTensor*, int kW, int dW, int padW, bool featFirst) {
  backward(row(kW, dW, padW, featFirst), x, dy, dx, w);
}
void THNN_(TemporalRowConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                     THTensor* finput, THTensor*, int kW, int dW, int padW,
                                                     bool featFirst, accreal scale) {
  accumulate(row(kW, dW, padW, featFirst), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialConvolutionMM_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                              THTensor* finput, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                              int padH) {
  forward(spatial(kW, kH, dW, dH, padW, padH), x, y, w, b, finput);
}
void THNN_(SpatialConvolutionMM_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                 THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                 int padH) {
  backward(spatial(kW, kH, dW, dH, padW, padH), x, dy, dx, w);
}
void THNN_(SpatialConvolutionMM_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                   THTensor* finput, THTensor*, int kW, int kH, int dW, int dH,
                                                   int padW, int padH, accreal scale) {
  accumulate(spatial(kW, kH, dW, dH, padW, padH), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialDepthWiseConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                     THTensor* finput, THTensor*, int kW, int kH, int dW, int dH,
                                                     int padW, int padH) {
  forward(depthwise(kW, kH, dW, dH, padW, padH), x, y, w, b, finput);
}
void THNN_(SpatialDepthWiseConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx,
                                                        THTensor* w, THTensor*, THTensor*, int kW, int kH, int dW,
                                                        int dH, int padW, int padH) {
  backward(depthwise(kW, kH, dW, dH, padW, padH), x, dy, dx, w);
}
void THNN_(SpatialDepthWiseConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw,
                                                          THTensor* db, THTensor* finput, THTensor*, int kW, int kH,
                                                          int dW, int dH, int padW, int padH, accreal scale) {
  accumulate(depthwise(kW, kH, dW, dH, padW, padH), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialConvolutionLocal_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                 THTensor* finput, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                 int padH, long iW, long iH, long oW, long oH) {
  forward(local(spatial(kW, kH, dW, dH, padW, padH), iW, iH, oW, oH), x, y, w, b, finput);
}
void THNN_(SpatialConvolutionLocal_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                    THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                    int padH, long iW, long iH, long oW, long oH) {
  backward(local(spatial(kW, kH, dW, dH, padW, padH), iW, iH, oW, oH), x, dy, dx, w);
}
void THNN_(SpatialConvolutionLocal_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                      THTensor* finput, THTensor*, int kW, int kH, int dW, int dH,
                                                      int padW, int padH, long iW, long iH, long oW, long oH,
                                                      accreal scale) {
  accumulate(local(spatial(kW, kH, dW, dH, padW, padH), iW, iH, oW, oH), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialDilatedConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                   THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                   int padH, int dilW, int dilH) {
  forward(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), x, y, w, b);
}
void THNN_(SpatialDilatedConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                      THTensor*, int kW, int kH, int dW, int dH, int padW, int padH,
                                                      int dilW, int dilH) {
  backward(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), x, dy, dx, w);
}
void THNN_(SpatialDilatedConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw,
                                                        THTensor* db, THTensor*, THTensor*, int kW, int kH, int dW,
                                                        int dH, int padW, int padH, int dilW, int dilH, accreal scale) {
  accumulate(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), scale, x, dy, dw, db);
}

void THNN_(SpatialFullConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                int padH, int adjW, int adjH) {
  forward(transposed(spatial(kW, kH, dW, dH, padW, padH), {adjH, adjW}), x, y, w, b);
}
void THNN_(SpatialFullConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                   THTensor*, int kW, int kH, int dW, int dH, int padW, int padH,
                                                   int adjW, int adjH) {
  backward(transposed(spatial(kW, kH, dW, dH, padW, padH), {adjH, adjW}), x, dy, dx, w);
}
void THNN_(SpatialFullConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                     THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                     int padH, int adjW, int adjH, accreal scale) {
  accumulate(transposed(spatial(kW, kH, dW, dH, padW, padH), {adjH, adjW}), scale, x, dy, dw, db);
}

void THNN_(SpatialFullDilatedConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                       THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                       int padH, int dilW, int dilH, int adjW, int adjH) {
  forward(transposed(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), {adjH, adjW}), x, y, w, b);
}
void THNN_(SpatialFullDilatedConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx,
                                                          THTensor* w, THTensor*, int kW, int kH, int dW, int dH,
                                                          int padW, int padH, int dilW, int dilH, int adjW, int adjH) {
  backward(transposed(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), {adjH, adjW}), x, dy, dx, w);
}
void THNN_(SpatialFullDilatedConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw,
                                                            THTensor* db, THTensor*, THTensor*, int kW, int kH, int dW,
                                                            int dH, int padW, int padH, int dilW, int dilH, int adjW,
                                                            int adjH, accreal scale) {
  accumulate(transposed(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), {adjH, adjW}), scale, x, dy, dw, db);
}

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

void THNN_(VolumetricConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                               THTensor*, THTensor*, int dT, int dW, int dH, int pT, int pW, int pH) {
  forward(volumetric({dT, dW, dH}, {pT, pW, pH}), x, y, w, b);
}
void THNN_(VolumetricConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                  THTensor*, int dT, int dW, int dH, int pT, int pW, int pH) {
  backward(volumetric({dT, dW, dH}, {pT, pW, pH}), x, dy, dx, w);
}
void THNN_(VolumetricConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                    THTensor*, THTensor*, int dT, int dW, int dH, int pT, int pW,
                                                    int pH, accreal scale) {
  accumulate(volumetric({dT, dW, dH}, {pT, pW, pH}), scale, x, dy, dw, db);
}

void THNN_(VolumetricConvolutionMM_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                 THTensor* finput, int kT, int kW, int kH, int dT, int dW, int dH,
                                                 int pT, int pW, int pH) {
  forward(withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH})), x, y, w, b, finput);
}
void THNN_(VolumetricConvolutionMM_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                    THTensor*, THTensor*, int kT, int kW, int kH, int dT, int dW,
                                                    int dH, int pT, int pW, int pH) {
  backward(withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH})), x, dy, dx, w);
}
void THNN_(VolumetricConvolutionMM_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                      THTensor* finput, int kT, int kW, int kH, int dT, int dW, int dH,
                                                      int pT, int pW, int pH, accreal scale) {
  accumulate(withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH})), scale, x, dy, dw, db, finput);
}

void THNN_(VolumetricDilatedConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                      THTensor*, THTensor*, int kT, int kW, int kH, int dT, int dW,
                                                      int dH, int pT, int pW, int pH, int dilT, int dilW, int dilH) {
  forward(withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH})), x, y, w, b);
}
void THNN_(VolumetricDilatedConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx,
                                                         THTensor* w, THTensor*, int kT, int kW, int kH, int dT, int dW,
                                                         int dH, int pT, int pW, int pH, int dilT, int dilW, int dilH) {
  backward(withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH})), x, dy, dx, w);
}
void THNN_(VolumetricDilatedConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw,
                                                           THTensor* db, THTensor*, THTensor*, int kT, int kW, int kH,
                                                           int dT, int dW, int dH, int pT, int pW, int pH, int dilT,
                                                           int dilW, int dilH, accreal scale) {
  accumulate(withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH})), scale, x, dy, dw,
             db);
}

void THNN_(VolumetricFullConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                   THTensor*, THTensor*, int dT, int dW, int dH, int pT, int pW, int pH,
                                                   int aT, int aW, int aH) {
  forward(transposed(volumetric({dT, dW, dH}, {pT, pW, pH}), {aT, aH, aW}), x, y, w, b);
}
void THNN_(VolumetricFullConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                      THTensor*, THTensor*, int dT, int dW, int dH, int pT, int pW,
                                                      int pH, int aT, int aW, int aH) {
  backward(transposed(volumetric({dT, dW, dH}, {pT, pW, pH}), {aT, aH, aW}), x, dy, dx, w);
}
void THNN_(VolumetricFullConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw,
                                                        THTensor* db, THTensor*, THTensor*, int dT, int dW, int dH,
                                                        int pT, int pW, int pH, int aT, int aW, int aH, accreal scale) {
  accumulate(transposed(volumetric({dT, dW, dH}, {pT, pW, pH}), {aT, aH, aW}), scale, x, dy, dw, db);
}

void THNN_(VolumetricFullDilatedConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w,
                                                          THTensor* b, THTensor*, THTensor*, int dT, int dW, int dH,
                                                          int pT, int pW, int pH, int dilT, int dilW, int dilH, int aT,
                                                          int aW, int aH) {
  forward(transposed(volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH}), {aT, aH, aW}), x, y, w, b);
}
void THNN_(VolumetricFullDilatedConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx,
                                                             THTensor* w, THTensor*, THTensor*, int dT, int dW, int dH,
                                                             int pT, int pW, int pH, int dilT, int dilW, int dilH,
                                                             int aT, int aW, int aH) {
  backward(transposed(volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH}), {aT, aH, aW}), x, dy, dx, w);
}
void THNN_(VolumetricFullDilatedConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw,
                                                               THTensor* db, THTensor*, THTensor*, int dT, int dW,
                                                               int dH, int pT, int pW, int pH, int dilT, int dilW,
                                                               int dilH, int aT, int aW, int aH, accreal scale) {
  accumulate(transposed(volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH}), {aT, aH, aW}), scale, x, dy, dw,
             db);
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
