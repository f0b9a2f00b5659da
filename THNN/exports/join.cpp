#ifndef TH_GENERIC_FILE
#include "generic/nn/join.hpp"

#include "TH/exports/call.hpp"
#include "THNN.h"
#include "THNN/cpu/copies.hpp"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/join.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(JoinTable_updateGradInput)(THNNState*, THTensor* dy, THTensor** dx, int count, int dimension) {
  callLayer(nn::splitInto<Cpu>, dy, tensorList(dx, count), dimension);
}

#endif
