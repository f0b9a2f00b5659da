/* The layers of THNNFused.h that THCUNN.h lacks. `generator` is ignored. Lua parses this file for the FFI. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCUNNFused.h"
#else

TH_API void THNN_(Dropout_drawNoise)(THCState* state, THCTensor* noise, double keep, bool rescale, void* generator);
TH_API void THNN_(MultiLabelSoftMarginCriterion_updateOutput)(THCState* state, THCTensor* input, THCTensor* target,
                                                              THCTensor* output, bool sizeAverage, THCTensor* weights);
TH_API void THNN_(MultiLabelSoftMarginCriterion_updateGradInput)(THCState* state, THCTensor* input, THCTensor* target,
                                                                 THCTensor* gradInput, bool sizeAverage,
                                                                 THCTensor* weights);

#endif
