#ifndef TH_GENERIC_FILE
#include "generic/nn/lookup.hpp"

#include "exports/library.hpp"

using namespace rk;

#define TH_GENERIC_FILE "generic/exports/lookup.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(LookupTable_accGradParameters)(THNNState* state, THIndexTensor* x, THTensor* dy, THTensor* gradWeight,
                                          THIntegerTensor* count, RK_SORTED*, THIndexTensor*, bool scaleGradByFreq,
                                          int paddingValue, accreal scale) {
  callLayer(state, nn::lookupAccumulate<LayerDevice>, x, dy, gradWeight, count, scaleGradByFreq, paddingValue, scale);
}
void THNN_(LookupTable_renorm)(THNNState* state, THIndexTensor* x, THTensor* weight, accreal maxNorm,
                               accreal normType) {
  callLayer(state, nn::lookupRenorm<LayerDevice>, x, weight, maxNorm, normType);
}

#endif
