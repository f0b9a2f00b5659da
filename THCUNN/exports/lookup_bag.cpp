#ifndef TH_GENERIC_FILE
#include "generic/nn/lookup_bag.hpp"

#include "exports/library.hpp"

using namespace rk;

#define TH_GENERIC_FILE "THCUNN/exports/lookup_bag.cpp"
#include "exports/each_type.hpp"
#else

void THNN_(LookupTableBag_updateOutput)(THCState* state, THCIndexTensor* x, THCIndexTensor* offsets, THCTensor* weight,
                                        THCTensor* y, THCIndexTensor* bags, int mode, THCIndexTensor* bagSizes) {
  callLayer(state, nn::bagForward<Cuda>, x, offsets, weight, y, bags, mode, bagSizes);
}
void THNN_(LookupTableBag_accGradParameters)(THCState* state, THCIndexTensor* x, THCTensor* dy, THCTensor* gradWeight,
                                             THCIndexTensor* bags, THCIndexTensor* count, THCIndexTensor*,
                                             THCIndexTensor*, bool scaleGradByFreq, int mode, THCIndexTensor* bagSizes,
                                             accreal scale) {
  callLayer(state, nn::bagAccumulate<Cuda>, x, dy, gradWeight, bags, count, scaleGradByFreq, mode, bagSizes, scale);
}

#endif
