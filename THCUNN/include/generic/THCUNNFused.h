/* The layers of THNN that the original THCUNN lacked. `generator` is ignored. Lua parses this file for the FFI. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCUNNFused.h"
#else

TH_API void THNN_(Dropout_drawNoise)(THCState* state, THCTensor* noise, double keep, bool rescale, void* generator);
TH_API void THNN_(MultiLabelSoftMarginCriterion_updateOutput)(THCState* state, THCTensor* input, THCTensor* target,
                                                              THCTensor* output, bool sizeAverage, THCTensor* weights);
TH_API void THNN_(MultiLabelSoftMarginCriterion_updateGradInput)(THCState* state, THCTensor* input, THCTensor* target,
                                                                 THCTensor* gradInput, bool sizeAverage,
                                                                 THCTensor* weights);

TH_API void THNN_(HardShrink_updateOutput)(THCState* state, THCTensor* input, THCTensor* output, accreal lambda);
TH_API void THNN_(HardShrink_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                              THCTensor* gradInput, accreal lambda);
TH_API void THNN_(SparseLinear_legacyZeroGradParameters)(THCState* state, THCTensor* gradWeight, THCTensor* gradBias,
                                                         THCTensor* lastInput);
TH_API void THNN_(SparseLinear_legacyUpdateParameters)(THCState* state, THCTensor* weight, THCTensor* bias,
                                                       THCTensor* gradWeight, THCTensor* gradBias, THCTensor* lastInput,
                                                       accreal learningRate);
TH_API void THNN_(TemporalSubSampling_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                    THCTensor* weight, THCTensor* bias, int kW, int dW,
                                                    int inputFrameSize);
TH_API void THNN_(TemporalSubSampling_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                       THCTensor* gradInput, THCTensor* weight, int kW, int dW);
TH_API void THNN_(TemporalSubSampling_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                         THCTensor* gradWeight, THCTensor* gradBias, int kW, int dW,
                                                         accreal scale);
TH_API void THNN_(SpatialGridSamplerBilinear_updateOutput)(THCState* state, THCTensor* input, THCTensor* grid,
                                                           THCTensor* output);
TH_API void THNN_(SpatialGridSamplerBilinear_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradInput,
                                                              THCTensor* grid, THCTensor* gradGrid,
                                                              THCTensor* gradOutput);
TH_API void THNN_(JoinTable_updateGradInput)(THCState* state, THCTensor* gradOutput, THCTensor** gradInputs, int count,
                                             int dimension);

#endif
