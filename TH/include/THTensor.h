/* Tensors: strided views of a storage. Dimensions count from zero. */
#ifndef TH_TENSOR_INC
#define TH_TENSOR_INC

#include "THRandom.h"
#include "THStorage.h"
#include "THTensorApply.h"
#include "THTensorMacros.h"

#define THTensor TH_CONCAT_3(TH, Real, Tensor)
#define THTensor_(NAME) TH_CONCAT_4(TH, Real, Tensor_, NAME)

/* The one bit of a tensor's `flag`. */
#define TH_TENSOR_REFCOUNTED 1

#include "generic/THTensor.h"
#include "THGenerateEveryType.h"

#include "generic/THTensorCopy.h"
#include "THGenerateEveryType.h"

#include "generic/THTensorMath.h"
#include "THGenerateEveryType.h"

#include "generic/THTensorRandom.h"
#include "THGenerateEveryType.h"

#include "generic/THTensorConv.h"
#include "THGenerateEveryType.h"

#include "generic/THTensorLapack.h"
#include "THGenerateFloatTypes.h"

#endif
