/* Layers that Torch7 composed from tensor calls on the CPU. Lua parses this file, as it does THNN.h. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THNNFused.h"
#else

/* Fills `noise` with 0 or, with probability `keep`, with 1 (1 / keep if `rescale`). Draws as bernoulli does. */
TH_API void THNN_(Dropout_drawNoise)(THNNState* state, THTensor* noise, double keep, bool rescale,
                                     THGenerator* generator);

/* Copies consecutive slots of gradOutput, along `dimension` (from 0), to pieces that the caller has sized. */
TH_API void THNN_(JoinTable_updateGradInput)(THNNState* state, THTensor* gradOutput, THTensor** gradInputs, int count,
                                             int dimension);

/* `scale` receives k + alpha / size * the sum of squares over `size` neighbouring channels. */
TH_API void THNN_(SpatialCrossMapLRN_updateOutput)(THNNState* state, THTensor* input, THTensor* output, THTensor* scale,
                                                   int size, accreal alpha, accreal beta, accreal k);
TH_API void THNN_(SpatialCrossMapLRN_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                      THTensor* gradInput, THTensor* scale, THTensor* output, int size,
                                                      accreal alpha, accreal beta, accreal k);

/* The binary cross entropy of the input's sigmoid. `weights` has one value for each element, or is NULL. */
TH_API void THNN_(MultiLabelSoftMarginCriterion_updateOutput)(THNNState* state, THTensor* input, THTensor* target,
                                                              THTensor* output, bool sizeAverage, THTensor* weights);
TH_API void THNN_(MultiLabelSoftMarginCriterion_updateGradInput)(THNNState* state, THTensor* input, THTensor* target,
                                                                 THTensor* gradInput, bool sizeAverage,
                                                                 THTensor* weights);

#endif
