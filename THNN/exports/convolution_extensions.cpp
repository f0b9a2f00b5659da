#ifndef TH_GENERIC_FILE
#include "THNN/cpu/copies.hpp"
#include "THNN/exports/convolutions.hpp"
#include "generic/nn/sparse_block_convolution.hpp"

using namespace rk;
using namespace rk::nn::layers;

#define TH_GENERIC_FILE "THNN/exports/convolution_extensions.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(TemporalConvolutionTBC_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b,
                                                int pad) {
  forward(timeFirst(pad), x, y, w, b);
}
void THNN_(TemporalConvolutionTBC_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                   int pad) {
  backward(timeFirst(pad), x, dy, dx, w);
}
void THNN_(TemporalConvolutionTBC_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                     int pad, accreal scale) {
  accumulate(timeFirst(pad), scale, x, dy, dw, db);
}

void THNN_(TBC_updateOutput)(THNNState*, THTensor* y, THTensor* x, THTensor* w, THTensor* b) {
  callLayer(nn::sized::forward<Cpu>, y, x, w, b);
}
void THNN_(TBC_updateGradInput)(THNNState*, THTensor* dy, THTensor* dx, THTensor* w) {
  callLayer(nn::sized::backward<Cpu>, dy, dx, w);
}
void THNN_(TBC_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db, accreal scale) {
  callLayer(nn::sized::accumulate<Cpu>, x, dy, dw, db, scale);
}

void THNN_(SparseBlockTemporalConvolution_updateOutput)(THNNState*, THTensor** x, THTensor** y, int count, THTensor* w,
                                                        int kW, int dW, bool relax) {
  callLayer(nn::columnsForward<Cpu>, tensorList(x, count), tensorList(y, count), w, kW, dW, relax);
}
void THNN_(SparseBlockTemporalConvolution_updateGradInput)(THNNState*, THTensor** x, THTensor** dy, THTensor** dx,
                                                           int count, THTensor* w, int kW, int dW, bool relax) {
  callLayer(nn::columnsBackward<Cpu>, tensorList(x, count), tensorList(dy, count), tensorList(dx, count), w, kW, dW,
            relax);
}
void THNN_(SparseBlockTemporalConvolution_accGradParameters)(THNNState*, THTensor** x, THTensor** dy, int count,
                                                             THTensor* dw, int kW, int dW, bool relax, accreal scale) {
  callLayer(nn::columnsAccumulate<Cpu>, tensorList(x, count), tensorList(dy, count), dw, kW, dW, relax, scale);
}

void THNN_(LocallyConnected1D_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b, long frames,
                                            int kW, int dW) {
  forward(localTemporal(frames, kW, dW), x, y, w, b);
}
void THNN_(LocallyConnected1D_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                               long frames, int kW, int dW) {
  backward(localTemporal(frames, kW, dW), x, dy, dx, w);
}
void THNN_(LocallyConnected1D_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                 long frames, int kW, int dW, accreal weightScale, accreal biasScale) {
  const nn::ConvolutionLayer layer = localTemporal(frames, kW, dW);
  callLayer(nn::convolutionAccumulate<Cpu>, x, dy, dw, db, static_cast<THTensor*>(nullptr), &layer, weightScale,
            biasScale);
}

void THNN_(LateralConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b) {
  forward(lateral(), x, y, w, b);
}
void THNN_(LateralConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w) {
  backward(lateral(), x, dy, dx, w);
}
void THNN_(LateralConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                 accreal scale) {
  accumulate(lateral(), scale, x, dy, dw, db);
}

void THNN_(HorizontalConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b, int kL) {
  forward(planewise(kL, 1), x, y, w, b);
}
void THNN_(HorizontalConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                  int kL) {
  backward(planewise(kL, 1), x, dy, dx, w);
}
void THNN_(HorizontalConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                    int kL, accreal scale) {
  accumulate(planewise(kL, 1), scale, x, dy, dw, db);
}

void THNN_(VerticalConvolution_updateOutput)(THNNState*, THTensor* x, THTensor* y, THTensor* w, THTensor* b, int kL) {
  forward(planewise(1, kL), x, y, w, b);
}
void THNN_(VerticalConvolution_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx, THTensor* w,
                                                int kL) {
  backward(planewise(1, kL), x, dy, dx, w);
}
void THNN_(VerticalConvolution_accGradParameters)(THNNState*, THTensor* x, THTensor* dy, THTensor* dw, THTensor* db,
                                                  int kL, accreal scale) {
  accumulate(planewise(1, kL), scale, x, dy, dw, db);
}

#endif
