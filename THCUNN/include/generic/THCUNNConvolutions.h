/* The convolutions beyond Torch7, as THNNConvolutions.h describes them. Lua parses this file for the FFI. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCUNNConvolutions.h"
#else

TH_API void THNN_(TemporalConvolutionTBC_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                       THCTensor* weight, THCTensor* bias, int pad);
TH_API void THNN_(TemporalConvolutionTBC_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                          THCTensor* gradInput, THCTensor* weight, int pad);
TH_API void THNN_(TemporalConvolutionTBC_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                            THCTensor* gradWeight, THCTensor* gradBias, int pad,
                                                            accreal scale);
TH_API void THNN_(TBC_updateOutput)(THCState* state, THCTensor* output, THCTensor* input, THCTensor* weight,
                                    THCTensor* bias);
TH_API void THNN_(TBC_updateGradInput)(THCState* state, THCTensor* gradOutput, THCTensor* gradInput, THCTensor* weight);
TH_API void THNN_(TBC_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                         THCTensor* gradWeight, THCTensor* gradBias, accreal scale);
TH_API void THNN_(SparseBlockTemporalConvolution_updateOutput)(THCState* state, THCTensor** inputs, THCTensor** outputs,
                                                               int count, THCTensor* weight, int kW, int dW,
                                                               bool relax);
TH_API void THNN_(SparseBlockTemporalConvolution_updateGradInput)(THCState* state, THCTensor** inputs,
                                                                  THCTensor** gradOutputs, THCTensor** gradInputs,
                                                                  int count, THCTensor* weight, int kW, int dW,
                                                                  bool relax);
TH_API void THNN_(SparseBlockTemporalConvolution_accGradParameters)(THCState* state, THCTensor** inputs,
                                                                    THCTensor** gradOutputs, int count,
                                                                    THCTensor* gradWeight, int kW, int dW, bool relax,
                                                                    accreal scale);
TH_API void THNN_(LocallyConnected1D_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                   THCTensor* weight, THCTensor* bias, long nInputFrame, int kW,
                                                   int dW);
TH_API void THNN_(LocallyConnected1D_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                      THCTensor* gradInput, THCTensor* weight, long nInputFrame, int kW,
                                                      int dW);
TH_API void THNN_(LocallyConnected1D_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                        THCTensor* gradWeight, THCTensor* gradBias, long nInputFrame,
                                                        int kW, int dW, accreal weightScale, accreal biasScale);
TH_API void THNN_(LateralConvolution_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                   THCTensor* weight, THCTensor* bias);
TH_API void THNN_(LateralConvolution_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                      THCTensor* gradInput, THCTensor* weight);
TH_API void THNN_(LateralConvolution_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                        THCTensor* gradWeight, THCTensor* gradBias, accreal scale);
TH_API void THNN_(HorizontalConvolution_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                      THCTensor* weight, THCTensor* bias, int kL);
TH_API void THNN_(HorizontalConvolution_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                         THCTensor* gradInput, THCTensor* weight, int kL);
TH_API void THNN_(HorizontalConvolution_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                           THCTensor* gradWeight, THCTensor* gradBias, int kL,
                                                           accreal scale);
TH_API void THNN_(VerticalConvolution_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                    THCTensor* weight, THCTensor* bias, int kL);
TH_API void THNN_(VerticalConvolution_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                       THCTensor* gradInput, THCTensor* weight, int kL);
TH_API void THNN_(VerticalConvolution_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                         THCTensor* gradWeight, THCTensor* gradBias, int kL,
                                                         accreal scale);

/* Torch7 has these on the CPU alone. */
TH_API void THNN_(Linear_updateOutput)(THCState* state, THCTensor* input, THCTensor* output, THCTensor* weight,
                                       THCTensor* bias, THCTensor* addBuffer);
TH_API void THNN_(Linear_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                          THCTensor* gradInput, THCTensor* weight);
TH_API void THNN_(Linear_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                            THCTensor* gradInput, THCTensor* weight, THCTensor* bias,
                                            THCTensor* gradWeight, THCTensor* gradBias, THCTensor* addBuffer,
                                            accreal scale);
TH_API void THNN_(VolumetricConvolutionMM_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                        THCTensor* weight, THCTensor* bias, THCTensor* finput, int kT,
                                                        int kW, int kH, int dT, int dW, int dH, int pT, int pW, int pH);
TH_API void THNN_(VolumetricConvolutionMM_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                           THCTensor* gradInput, THCTensor* weight, THCTensor* finput,
                                                           THCTensor* fgradInput, int kT, int kW, int kH, int dT,
                                                           int dW, int dH, int pT, int pW, int pH);
TH_API void THNN_(VolumetricConvolutionMM_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                             THCTensor* gradWeight, THCTensor* gradBias,
                                                             THCTensor* finput, int kT, int kW, int kH, int dT, int dW,
                                                             int dH, int pT, int pW, int pH, accreal scale);
TH_API void THNN_(SpatialGroupedConvolution_updateOutput)(THCState* state, THCTensor* input, THCTensor* output,
                                                          THCTensor* weight, THCTensor* bias, int kW, int kH, int dW,
                                                          int dH, int padW, int padH);
TH_API void THNN_(SpatialGroupedConvolution_updateGradInput)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                             THCTensor* gradInput, THCTensor* weight, int kW, int kH,
                                                             int dW, int dH, int padW, int padH);
TH_API void THNN_(SpatialGroupedConvolution_accGradParameters)(THCState* state, THCTensor* input, THCTensor* gradOutput,
                                                               THCTensor* gradWeight, THCTensor* gradBias, int kW,
                                                               int kH, int dW, int dH, int padW, int padH,
                                                               accreal scale);

#endif
