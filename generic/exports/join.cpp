#ifndef TH_GENERIC_FILE
#include "generic/nn/join.hpp"

#include "exports/library.hpp"

using namespace rk;

#define TH_GENERIC_FILE "generic/exports/join.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(JoinTable_updateGradInput)(THNNState* state, THTensor* dy, THTensor** dx, int count, int dimension) {
  callLayer(state, nn::splitInto<LayerDevice>, dy, tensorList(state, dx, count), dimension);
}

#endif
