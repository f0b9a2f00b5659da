/* Neural-network layers for half, float and double tensors on CUDA devices. */
#ifndef THCUNN_H
#define THCUNN_H

#include <stdbool.h>

#include <THC/THC.h>

#undef THNN_
#define THNN_(NAME) TH_CONCAT_3(THNN_, CReal, NAME)

typedef long THCIndex_t;
#define THCIndexTensor THCudaLongTensor
#define THCIndexTensor_(NAME) THCudaLongTensor_##NAME

#include "generic/THCUNN.h"
#include <THC/THCGenerateFloatTypes.h>

#include "generic/THCUNNFused.h"
#include <THC/THCGenerateFloatTypes.h>

#include "generic/THCUNNConvolutions.h"
#include <THC/THCGenerateFloatTypes.h>

#endif
