#ifndef TH_GENERIC_FILE
#include "generic/nn/recurrent.hpp"

#include "exports/library.hpp"

using namespace rk;

#define TH_GENERIC_FILE "generic/exports/recurrent.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(LSTMFused_updateOutput)(THNNState* state, THTensor* input, THTensor* hidden, THTensor* bias1,
                                   THTensor* bias2, THTensor* cell, THTensor* output, THTensor* outputCell) {
  callLayer(state, nn::lstmForward<LayerDevice, RK_COMPUTE>, input, hidden, bias1, bias2, cell, output, outputCell);
}
void THNN_(LSTMFused_updateGradInput)(THNNState* state, THTensor* storage, THTensor* gradGates, THTensor* cx,
                                      THTensor* cy, THTensor* gradOutput, THTensor* gradOutputCell,
                                      THTensor* gradCell) {
  callLayer(state, nn::lstmBackward<LayerDevice, RK_COMPUTE>, storage, gradGates, cx, cy, gradOutput, gradOutputCell,
            gradCell);
}

void THNN_(GRUFused_updateOutput)(THNNState* state, THTensor* input, THTensor* hidden, THTensor* bias1, THTensor* bias2,
                                  THTensor* hx, THTensor* output, THTensor* storage) {
  callLayer(state, nn::gruForward<LayerDevice, RK_COMPUTE>, input, hidden, bias1, bias2, hx, output, storage);
}
void THNN_(GRUFused_updateGradInput)(THNNState* state, THTensor* gradInput, THTensor* gradHidden, THTensor* gradOutput,
                                     THTensor* gradState, THTensor* storage) {
  callLayer(state, nn::gruBackward<LayerDevice, RK_COMPUTE>, gradInput, gradHidden, gradOutput, gradState, storage);
}

#endif
