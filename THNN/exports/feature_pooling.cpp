// Three helpers of FeatureLPPooling that the original exports, though no header declares them.
#ifndef TH_GENERIC_FILE
#include "exports/library.hpp"
#include "generic/nn/pooling.hpp"

using namespace rk;

#define TH_GENERIC_FILE "THNN/exports/feature_pooling.cpp"
#include "exports/each_type.hpp"
#else

TH_API nn::FeatureSizes THNN_(FeatureLPPooling_upcastCPU)(THTensor* tensor, bool batchMode) {
  return call(nn::describeFeatures<Cpu>, tensor, batchMode);
}
TH_API void THNN_(FeatureLPPooling_resizeForOutputCPU)(THTensor* result, THTensor* input, bool batchMode, int width,
                                                       int stride) {
  call(nn::resizeForFeatures<Cpu>, result, input, batchMode, width, stride);
}
TH_API void THNN_(FeatureLPPooling_resizeCPU)(THTensor* result, THTensor* source) {
  call(nn::resizeLike<Cpu>, result, source);
}

#endif
