/* The functions of a CUDA rock that is written against the public device headers. */
#ifndef ROCK_H
#define ROCK_H

#include "THC.h"

/* sum = a + 2 b. Returns whether the tensors suit. */
TH_EXTERNC int rockAddTwice(THCState* state, THCudaTensor* sum, THCudaHalfTensor* a, THCudaIntTensor* b);
TH_EXTERNC void rockSoftPlus(THCState* state, THCudaHalfTensor* values);
/* result[row][column] = the sum over all other dimensions of source[...][column][row]. */
TH_EXTERNC void rockSumTransposed(THCState* state, THCudaTensor* result, THCudaTensor* source);
/* Each of `threads` threads adds one to the element that its number names, modulo the length. */
TH_EXTERNC void rockCount(THCState* state, int threads, THCudaByteTensor* bytes, THCudaShortTensor* shorts,
                          THCudaLongTensor* longs, THCudaHalfTensor* halves);
TH_EXTERNC float rockSumOfSquares(THCState* state, THCudaTensor* source);
TH_EXTERNC void rockSumsOfSquares(THCState* state, THCudaTensor* result, THCudaTensor* source, int dim);
/* For each of 32 lanes: how many earlier lanes are odd, then the sum of all lanes, then bits 1 and 2 of its own. */
TH_EXTERNC void rockDescribeLanes(THCState* state, THCudaIntTensor* result);

#endif
