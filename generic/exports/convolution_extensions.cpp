#ifndef TH_GENERIC_FILE
#include "generic/exports/convolutions.hpp"
#include "generic/nn/sparse_block_convolution.hpp"

using namespace rk;
using namespace rk::nn::layers;

#define TH_GENERIC_FILE "generic/exports/convolution_extensions.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(TemporalConvolutionTBC_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                int pad) {
  forward(state, timeFirst(pad), x, y, w, b);
}
void THNN_(TemporalConvolutionTBC_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                   THTensor* w, int pad) {
  backward(state, timeFirst(pad), x, dy, dx, w);
}
void THNN_(TemporalConvolutionTBC_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                     THTensor* db, int pad, accreal scale) {
  accumulate(state, timeFirst(pad), scale, x, dy, dw, db);
}

void THNN_(TBC_updateOutput)(THNNState* state, THTensor* y, THTensor* x, THTensor* w, THTensor* b) {
  callLayer(state, nn::sized::forward<LayerDevice>, y, x, w, b);
}
void THNN_(TBC_updateGradInput)(THNNState* state, THTensor* dy, THTensor* dx, THTensor* w) {
  callLayer(state, nn::sized::backward<LayerDevice>, dy, dx, w);
}
void THNN_(TBC_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                  accreal scale) {
  callLayer(state, nn::sized::accumulate<LayerDevice>, x, dy, dw, db, scale);
}

void THNN_(SparseBlockTemporalConvolution_updateOutput)(THNNState* state, THTensor** x, THTensor** y, int count,
                                                        THTensor* w, int kW, int dW, bool relax) {
  callLayer(state, nn::columnsForward<LayerDevice>, tensorList(state, x, count), tensorList(state, y, count), w, kW, dW,
            relax);
}
void THNN_(SparseBlockTemporalConvolution_updateGradInput)(THNNState* state, THTensor** x, THTensor** dy, THTensor** dx,
                                                           int count, THTensor* w, int kW, int dW, bool relax) {
  callLayer(state, nn::columnsBackward<LayerDevice>, tensorList(state, x, count), tensorList(state, dy, count),
            tensorList(state, dx, count), w, kW, dW, relax);
}
void THNN_(SparseBlockTemporalConvolution_accGradParameters)(THNNState* state, THTensor** x, THTensor** dy, int count,
                                                             THTensor* dw, int kW, int dW, bool relax, accreal scale) {
  callLayer(state, nn::columnsAccumulate<LayerDevice>, tensorList(state, x, count), tensorList(state, dy, count), dw,
            kW, dW, relax, scale);
}

void THNN_(LocallyConnected1D_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                            long frames, int kW, int dW) {
  forward(state, localTemporal(frames, kW, dW), x, y, w, b);
}
void THNN_(LocallyConnected1D_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                               long frames, int kW, int dW) {
  backward(state, localTemporal(frames, kW, dW), x, dy, dx, w);
}
void THNN_(LocallyConnected1D_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                 THTensor* db, long frames, int kW, int dW, accreal weightScale,
                                                 accreal biasScale) {
  const nn::ConvolutionLayer layer = localTemporal(frames, kW, dW);
  callLayer(state, nn::convolutionAccumulate<LayerDevice>, x, dy, dw, db, static_cast<THTensor*>(nullptr), &layer,
            weightScale, biasScale);
}

void THNN_(LateralConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b) {
  forward(state, lateral(), x, y, w, b);
}
void THNN_(LateralConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w) {
  backward(state, lateral(), x, dy, dx, w);
}
void THNN_(LateralConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                 THTensor* db, accreal scale) {
  accumulate(state, lateral(), scale, x, dy, dw, db);
}

void THNN_(HorizontalConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                               int kL) {
  forward(state, planewise(kL, 1), x, y, w, b);
}
void THNN_(HorizontalConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                  THTensor* w, int kL) {
  backward(state, planewise(kL, 1), x, dy, dx, w);
}
void THNN_(HorizontalConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                    THTensor* db, int kL, accreal scale) {
  accumulate(state, planewise(kL, 1), scale, x, dy, dw, db);
}

void THNN_(VerticalConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                             int kL) {
  forward(state, planewise(1, kL), x, y, w, b);
}
void THNN_(VerticalConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                int kL) {
  backward(state, planewise(1, kL), x, dy, dx, w);
}
void THNN_(VerticalConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                  THTensor* db, int kL, accreal scale) {
  accumulate(state, planewise(1, kL), scale, x, dy, dw, db);
}

void THNN_(SpatialGroupedConvolution_updateOutput)(THNNState* state, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                   int kW, int kH, int dW, int dH, int padW, int padH) {
  forward(state, grouped(kW, kH, dW, dH, padW, padH), x, y, w, b);
}
void THNN_(SpatialGroupedConvolution_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx,
                                                      THTensor* w, int kW, int kH, int dW, int dH, int padW, int padH) {
  backward(state, grouped(kW, kH, dW, dH, padW, padH), x, dy, dx, w);
}
void THNN_(SpatialGroupedConvolution_accGradParameters)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dw,
                                                        THTensor* db, int kW, int kH, int dW, int dH, int padW,
                                                        int padH, accreal scale) {
  accumulate(state, grouped(kW, kH, dW, dH, padW, padH), scale, x, dy, dw, db);
}

#endif
