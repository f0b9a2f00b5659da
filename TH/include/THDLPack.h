/* Shares tensors with other libraries, without copying, through DLPack. TH.h does not include this file. */
#ifndef TH_GENERIC_FILE
#ifndef TH_DLPACK_INC
#define TH_DLPACK_INC

#include "THTensor.h"

struct DLManagedTensor; /* from <dlpack/dlpack.h> */

#define TH_GENERIC_FILE "THDLPack.h"
#include "THGenerateEveryType.h"

#endif
#else

/* The result holds the tensor's storage, which cannot be resized until the result's deleter has been called. */
TH_API struct DLManagedTensor* THTensor_(toDLPack)(THTensor* self);

/* Takes over `source`, and calls its deleter when the storage is freed. On failure `source` is still the caller's. */
TH_API THTensor* THTensor_(fromDLPack)(struct DLManagedTensor* source);

#endif
