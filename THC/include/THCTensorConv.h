/* Convolutions of float planes. `type` is "v" or "f" (valid, full), then "x" or "c" (correlate, convolve). */
#ifndef TH_CUDA_TENSOR_CONV_INC
#define TH_CUDA_TENSOR_CONV_INC

#include "THCTensor.h"

THC_API void THCudaTensor_conv2Dmv(THCState* state, THCudaTensor* output, float beta, THCudaTensor* input,
                                   THCudaTensor* kernel, long srow, long scol, const char* type);
THC_API void THCudaTensor_conv2Dmm(THCState* state, THCudaTensor* output, float beta, THCudaTensor* input,
                                   THCudaTensor* kernel, long srow, long scol, const char* type);
THC_API void THCudaTensor_conv2DRevger(THCState* state, THCudaTensor* output, float beta, float alpha,
                                       THCudaTensor* input, THCudaTensor* kernel, long srow, long scol);
THC_API void THCudaTensor_conv2DRevgerm(THCState* state, THCudaTensor* output, float beta, float alpha,
                                        THCudaTensor* input, THCudaTensor* kernel, long srow, long scol);
THC_API void THCudaTensor_conv2Dmap(THCState* state, THCudaTensor* output, THCudaTensor* input, THCudaTensor* kernel,
                                    long stride_x, long stride_y, THCudaTensor* table, long fanin);

#endif
