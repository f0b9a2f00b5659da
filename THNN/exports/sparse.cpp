#ifndef TH_GENERIC_FILE
#include "TH/cpu/gather.hpp"
#include "TH/exports/call.hpp"
#include "THNN.h"
#include "generic/nn/lookup.hpp"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/sparse.cpp"
#include "THGenerateFloatingTypes.h"
#else

void THNN_(LookupTable_accGradParameters)(THNNState*, THIndexTensor* x, THTensor* dy, THTensor* gradWeight,
                                          THIntegerTensor* count, THTensor*, THIndexTensor*, bool scaleGradByFreq,
                                          int paddingValue, accreal scale) {
  callLayer(nn::lookupAccumulate<Cpu>, x, dy, gradWeight, count, scaleGradByFreq, paddingValue, scale);
}
void THNN_(LookupTable_renorm)(THNNState*, THIndexTensor* x, THTensor* weight, accreal maxNorm, accreal normType) {
  callLayer(nn::lookupRenorm<Cpu>, x, weight, maxNorm, normType);
}

#endif
