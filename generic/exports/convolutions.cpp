#ifndef TH_GENERIC_FILE
#include "generic/exports/convolutions.hpp"

using namespace rk;
using namespace rk::nn::layers;

#define TH_GENERIC_FILE "generic/exports/convolutions.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(TemporalConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                             int kW, int dW, int, int) {
  forward(state, temporal(kW, dW), x, y, w, b);
}
void THNN_(TemporalConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                int kW, int dW) {
  backward(state, temporal(kW, dW), x, dy, dx, w);
}
void THNN_(TemporalConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                  THTensor* db, int kW, int dW, accreal scale) {
  accumulate(state, temporal(kW, dW), scale, x, dy, dw, db);
}

void THNN_(TemporalRowConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                THTensor* finput, THTensor*, int kW, int dW, int padW, bool featFirst) {
  forward(state, row(kW, dW, padW, featFirst), x, y, w, b, finput);
}
void THNN_(TemporalRowConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                   THTensor* w, THTensor*, THTensor*, int kW, int dW, int padW,
                                                   bool featFirst) {
  backward(state, row(kW, dW, padW, featFirst), x, dy, dx, w);
}
void THNN_(TemporalRowConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                     THTensor* db, THTensor* finput, THTensor*, int kW, int dW,
                                                     int padW, bool featFirst, accreal scale) {
  accumulate(state, row(kW, dW, padW, featFirst), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialConvolutionMM_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                              THTensor* finput, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                              int padH) {
  forward(state, spatial(kW, kH, dW, dH, padW, padH), x, y, w, b, finput);
}
void THNN_(SpatialConvolutionMM_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                 THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                 int padH) {
  backward(state, spatial(kW, kH, dW, dH, padW, padH), x, dy, dx, w);
}
void THNN_(SpatialConvolutionMM_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                   THTensor* db, THTensor* finput, THTensor*, int kW, int kH, int dW,
                                                   int dH, int padW, int padH, accreal scale) {
  accumulate(state, spatial(kW, kH, dW, dH, padW, padH), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialDepthWiseConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w,
                                                     THTensor* b, THTensor* finput, THTensor*, int kW, int kH, int dW,
                                                     int dH, int padW, int padH) {
  forward(state, depthwise(kW, kH, dW, dH, padW, padH), x, y, w, b, finput);
}
void THNN_(SpatialDepthWiseConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                        THTensor* w, THTensor*, THTensor*, int kW, int kH, int dW,
                                                        int dH, int padW, int padH) {
  backward(state, depthwise(kW, kH, dW, dH, padW, padH), x, dy, dx, w);
}
void THNN_(SpatialDepthWiseConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                          THTensor* db, THTensor* finput, THTensor*, int kW, int kH,
                                                          int dW, int dH, int padW, int padH, accreal scale) {
  accumulate(state, depthwise(kW, kH, dW, dH, padW, padH), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialConvolutionLocal_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                 THTensor* finput, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                 int padH, long iW, long iH, long oW, long oH) {
  forward(state, local(spatial(kW, kH, dW, dH, padW, padH), iW, iH, oW, oH), x, y, w, b, finput);
}
void THNN_(SpatialConvolutionLocal_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                    THTensor* w, THTensor*, THTensor*, int kW, int kH, int dW, int dH,
                                                    int padW, int padH, long iW, long iH, long oW, long oH) {
  backward(state, local(spatial(kW, kH, dW, dH, padW, padH), iW, iH, oW, oH), x, dy, dx, w);
}
void THNN_(SpatialConvolutionLocal_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                      THTensor* db, THTensor* finput, THTensor*, int kW, int kH, int dW,
                                                      int dH, int padW, int padH, long iW, long iH, long oW, long oH,
                                                      accreal scale) {
  accumulate(state, local(spatial(kW, kH, dW, dH, padW, padH), iW, iH, oW, oH), scale, x, dy, dw, db, finput);
}

void THNN_(SpatialDilatedConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                   THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                   int padH, int dilW, int dilH) {
  forward(state, spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), x, y, w, b);
}
void THNN_(SpatialDilatedConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                      THTensor* w, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                      int padH, int dilW, int dilH) {
  backward(state, spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), x, dy, dx, w);
}
void THNN_(SpatialDilatedConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                        THTensor* db, THTensor*, THTensor*, int kW, int kH, int dW,
                                                        int dH, int padW, int padH, int dilW, int dilH, accreal scale) {
  accumulate(state, spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), scale, x, dy, dw, db);
}

void THNN_(SpatialFullConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                THTensor*, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                int padH, int adjW, int adjH) {
  forward(state, transposed(spatial(kW, kH, dW, dH, padW, padH), {adjH, adjW}), x, y, w, b);
}
void THNN_(SpatialFullConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                   THTensor* w, THTensor*, int kW, int kH, int dW, int dH, int padW,
                                                   int padH, int adjW, int adjH) {
  backward(state, transposed(spatial(kW, kH, dW, dH, padW, padH), {adjH, adjW}), x, dy, dx, w);
}
void THNN_(SpatialFullConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                     THTensor* db, THTensor*, THTensor*, int kW, int kH, int dW, int dH,
                                                     int padW, int padH, int adjW, int adjH, accreal scale) {
  accumulate(state, transposed(spatial(kW, kH, dW, dH, padW, padH), {adjH, adjW}), scale, x, dy, dw, db);
}

void THNN_(SpatialFullDilatedConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w,
                                                       THTensor* b, THTensor*, THTensor*, int kW, int kH, int dW,
                                                       int dH, int padW, int padH, int dilW, int dilH, int adjW,
                                                       int adjH) {
  forward(state, transposed(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), {adjH, adjW}), x, y, w, b);
}
void THNN_(SpatialFullDilatedConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                          THTensor* w, THTensor*, int kW, int kH, int dW, int dH,
                                                          int padW, int padH, int dilW, int dilH, int adjW, int adjH) {
  backward(state, transposed(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), {adjH, adjW}), x, dy, dx, w);
}
void THNN_(SpatialFullDilatedConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                            THTensor* db, THTensor*, THTensor*, int kW, int kH, int dW,
                                                            int dH, int padW, int padH, int dilW, int dilH, int adjW,
                                                            int adjH, accreal scale) {
  accumulate(state, transposed(spatial(kW, kH, dW, dH, padW, padH, dilW, dilH), {adjH, adjW}), scale, x, dy, dw, db);
}

void THNN_(VolumetricConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                               THTensor*, THTensor*, int dT, int dW, int dH, int pT, int pW, int pH) {
  forward(state, volumetric({dT, dW, dH}, {pT, pW, pH}), x, y, w, b);
}
void THNN_(VolumetricConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                  THTensor* w, THTensor*, int dT, int dW, int dH, int pT, int pW,
                                                  int pH) {
  backward(state, volumetric({dT, dW, dH}, {pT, pW, pH}), x, dy, dx, w);
}
void THNN_(VolumetricConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                    THTensor* db, THTensor*, THTensor*, int dT, int dW, int dH, int pT,
                                                    int pW, int pH, accreal scale) {
  accumulate(state, volumetric({dT, dW, dH}, {pT, pW, pH}), scale, x, dy, dw, db);
}

void THNN_(VolumetricConvolutionMM_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                 THTensor* finput, int kT, int kW, int kH, int dT, int dW, int dH,
                                                 int pT, int pW, int pH) {
  forward(state, withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH})), x, y, w, b, finput);
}
void THNN_(VolumetricConvolutionMM_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                    THTensor* w, THTensor*, THTensor*, int kT, int kW, int kH, int dT,
                                                    int dW, int dH, int pT, int pW, int pH) {
  backward(state, withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH})), x, dy, dx, w);
}
void THNN_(VolumetricConvolutionMM_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                      THTensor* db, THTensor* finput, int kT, int kW, int kH, int dT,
                                                      int dW, int dH, int pT, int pW, int pH, accreal scale) {
  accumulate(state, withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH})), scale, x, dy, dw, db, finput);
}

void THNN_(VolumetricDilatedConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w,
                                                      THTensor* b, THTensor*, THTensor*, int kT, int kW, int kH, int dT,
                                                      int dW, int dH, int pT, int pW, int pH, int dilT, int dilW,
                                                      int dilH) {
  forward(state, withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH})), x, y, w, b);
}
void THNN_(VolumetricDilatedConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                         THTensor* w, THTensor*, int kT, int kW, int kH, int dT, int dW,
                                                         int dH, int pT, int pW, int pH, int dilT, int dilW, int dilH) {
  backward(state, withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH})), x, dy, dx, w);
}
void THNN_(VolumetricDilatedConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                           THTensor* db, THTensor*, THTensor*, int kT, int kW, int kH,
                                                           int dT, int dW, int dH, int pT, int pW, int pH, int dilT,
                                                           int dilW, int dilH, accreal scale) {
  accumulate(state, withKernel({kT, kW, kH}, volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH})), scale, x, dy,
             dw, db);
}

void THNN_(VolumetricFullConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                   THTensor*, THTensor*, int dT, int dW, int dH, int pT, int pW, int pH,
                                                   int aT, int aW, int aH) {
  forward(state, transposed(volumetric({dT, dW, dH}, {pT, pW, pH}), {aT, aH, aW}), x, y, w, b);
}
void THNN_(VolumetricFullConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                      THTensor* w, THTensor*, THTensor*, int dT, int dW, int dH, int pT,
                                                      int pW, int pH, int aT, int aW, int aH) {
  backward(state, transposed(volumetric({dT, dW, dH}, {pT, pW, pH}), {aT, aH, aW}), x, dy, dx, w);
}
void THNN_(VolumetricFullConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                        THTensor* db, THTensor*, THTensor*, int dT, int dW, int dH,
                                                        int pT, int pW, int pH, int aT, int aW, int aH, accreal scale) {
  accumulate(state, transposed(volumetric({dT, dW, dH}, {pT, pW, pH}), {aT, aH, aW}), scale, x, dy, dw, db);
}

void THNN_(VolumetricFullDilatedConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w,
                                                          THTensor* b, THTensor*, THTensor*, int dT, int dW, int dH,
                                                          int pT, int pW, int pH, int dilT, int dilW, int dilH, int aT,
                                                          int aW, int aH) {
  forward(state, transposed(volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH}), {aT, aH, aW}), x, y, w, b);
}
void THNN_(VolumetricFullDilatedConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                             THTensor* w, THTensor*, THTensor*, int dT, int dW, int dH,
                                                             int pT, int pW, int pH, int dilT, int dilW, int dilH,
                                                             int aT, int aW, int aH) {
  backward(state, transposed(volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH}), {aT, aH, aW}), x, dy, dx, w);
}
void THNN_(VolumetricFullDilatedConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy,
                                                               THTensor* dw, THTensor* db, THTensor*, THTensor*, int dT,
                                                               int dW, int dH, int pT, int pW, int pH, int dilT,
                                                               int dilW, int dilH, int aT, int aW, int aH,
                                                               accreal scale) {
  accumulate(state, transposed(volumetric({dT, dW, dH}, {pT, pW, pH}, {dilT, dilW, dilH}), {aT, aH, aW}), scale, x, dy,
             dw, db);
}

#endif
