#ifndef TH_GENERIC_FILE
#include "generic/nn/recurrent.hpp"

#include "TH/exports/call.hpp"
#include "THNN.h"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/recurrent.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(LSTMFused_updateOutput)(THNNState*, THTensor* input, THTensor* hidden, THTensor* bias1, THTensor* bias2,
                                   THTensor* cell, THTensor* output, THTensor* outputCell) {
  callLayer(nn::lstmForward<Cpu, Compute<real>>, input, hidden, bias1, bias2, cell, output, outputCell);
}
void THNN_(LSTMFused_updateGradInput)(THNNState*, THTensor* storage, THTensor* gradGates, THTensor* cx, THTensor* cy,
                                      THTensor* gradOutput, THTensor* gradOutputCell, THTensor* gradCell) {
  callLayer(nn::lstmBackward<Cpu, Compute<real>>, storage, gradGates, cx, cy, gradOutput, gradOutputCell, gradCell);
}

void THNN_(GRUFused_updateOutput)(THNNState*, THTensor* input, THTensor* hidden, THTensor* bias1, THTensor* bias2,
                                  THTensor* hx, THTensor* output, THTensor* storage) {
  callLayer(nn::gruForward<Cpu, Compute<real>>, input, hidden, bias1, bias2, hx, output, storage);
}
void THNN_(GRUFused_updateGradInput)(THNNState*, THTensor* gradInput, THTensor* gradHidden, THTensor* gradOutput,
                                     THTensor* gradState, THTensor* storage) {
  callLayer(nn::gruBackward<Cpu, Compute<real>>, gradInput, gradHidden, gradOutput, gradState, storage);
}

#endif
