/* The convolutions beyond Torch7. A bias or its gradient may be NULL. Lua parses this file for the FFI. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THNNConvolutions.h"
#else

/* Input is time x batch x nIn, and weight kw x nIn x nOut. */
TH_API void THNN_(TemporalConvolutionTBC_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                       THTensor* weight, THTensor* bias, int pad);
TH_API void THNN_(TemporalConvolutionTBC_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                          THTensor* gradInput, THTensor* weight, int pad);
TH_API void THNN_(TemporalConvolutionTBC_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                            THTensor* gradWeight, THTensor* gradBias, int pad,
                                                            accreal scale);

/* The same layer, for a caller that has sized the results. The padding follows from the two lengths. */
TH_API void THNN_(TBC_updateOutput)(THNNState* state, THTensor* output, THTensor* input, THTensor* weight,
                                    THTensor* bias);
TH_API void THNN_(TBC_updateGradInput)(THNNState* state, THTensor* gradOutput, THTensor* gradInput, THTensor* weight);
TH_API void THNN_(TBC_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput, THTensor* gradWeight,
                                         THTensor* gradBias, accreal scale);

/* Each array holds `count` columns of rows x width x frame size. With `relax`, those narrower than kW are copied. */
TH_API void THNN_(SparseBlockTemporalConvolution_updateOutput)(THNNState* state, THTensor** inputs, THTensor** outputs,
                                                               int count, THTensor* weight, int kW, int dW, bool relax);
TH_API void THNN_(SparseBlockTemporalConvolution_updateGradInput)(THNNState* state, THTensor** inputs,
                                                                  THTensor** gradOutputs, THTensor** gradInputs,
                                                                  int count, THTensor* weight, int kW, int dW,
                                                                  bool relax);
TH_API void THNN_(SparseBlockTemporalConvolution_accGradParameters)(THNNState* state, THTensor** inputs,
                                                                    THTensor** gradOutputs, int count,
                                                                    THTensor* gradWeight, int kW, int dW, bool relax,
                                                                    accreal scale);

/* Weight is output frames x outputFrameSize x (kW inputFrameSize), and bias output frames x outputFrameSize. */
TH_API void THNN_(LocallyConnected1D_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                   THTensor* weight, THTensor* bias, long nInputFrame, int kW, int dW);
TH_API void THNN_(LocallyConnected1D_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                      THTensor* gradInput, THTensor* weight, long nInputFrame, int kW,
                                                      int dW);
TH_API void THNN_(LocallyConnected1D_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradWeight, THTensor* gradBias, long nInputFrame,
                                                        int kW, int dW, accreal weightScale, accreal biasScale);

/* Weight is nOutputPlane x nInputPlane. */
TH_API void THNN_(LateralConvolution_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                   THTensor* weight, THTensor* bias);
TH_API void THNN_(LateralConvolution_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                      THTensor* gradInput, THTensor* weight);
TH_API void THNN_(LateralConvolution_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                        THTensor* gradWeight, THTensor* gradBias, accreal scale);

/* Weight is planes x kL. */
TH_API void THNN_(HorizontalConvolution_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                      THTensor* weight, THTensor* bias, int kL);
TH_API void THNN_(HorizontalConvolution_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                         THTensor* gradInput, THTensor* weight, int kL);
TH_API void THNN_(HorizontalConvolution_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                           THTensor* gradWeight, THTensor* gradBias, int kL,
                                                           accreal scale);
TH_API void THNN_(VerticalConvolution_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                    THTensor* weight, THTensor* bias, int kL);
TH_API void THNN_(VerticalConvolution_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                       THTensor* gradInput, THTensor* weight, int kL);
TH_API void THNN_(VerticalConvolution_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                         THTensor* gradWeight, THTensor* gradBias, int kL,
                                                         accreal scale);

/* Weight is groups x outputs x inputs x kH x kW and bias is outputs x groups, counting the planes of one group. */
TH_API void THNN_(SpatialGroupedConvolution_updateOutput)(THNNState* state, THTensor* input, THTensor* output,
                                                          THTensor* weight, THTensor* bias, int kW, int kH, int dW,
                                                          int dH, int padW, int padH);
TH_API void THNN_(SpatialGroupedConvolution_updateGradInput)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                             THTensor* gradInput, THTensor* weight, int kW, int kH,
                                                             int dW, int dH, int padW, int padH);
TH_API void THNN_(SpatialGroupedConvolution_accGradParameters)(THNNState* state, THTensor* input, THTensor* gradOutput,
                                                               THTensor* gradWeight, THTensor* gradBias, int kW, int kH,
                                                               int dW, int dH, int padW, int padH, accreal scale);

#endif
