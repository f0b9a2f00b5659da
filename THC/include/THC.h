/* All of THC: tensors on CUDA devices. */
#ifndef THC_INC
#define THC_INC

#include "THCGeneral.h"
#include "THCAllocator.h"
#include "THCCachingAllocator.h"
#include "THCCachingHostAllocator.h"
#include "THCStream.h"
#include "THCSleep.h"
#include "THCBlas.h"
#include "THCStorage.h"
#include "THCStorageCopy.h"
#include "THCTensor.h"
#include "THCTensorCopy.h"
#include "THCTensorMath.h"
#include "THCTensorConv.h"
#include "THCTensorRandom.h"

#endif
