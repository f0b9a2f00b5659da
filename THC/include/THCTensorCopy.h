/* Tensor copies for every pair of types. */
#ifndef TH_CUDA_TENSOR_COPY_INC
#define TH_CUDA_TENSOR_COPY_INC

#include "THCHalf.h"
#include "THCStream.h"
#include "THCTensor.h"

#include "generic/THCTensorCopy.h"
#include "THCGenerateAllTypes.h"

#endif
