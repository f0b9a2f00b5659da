/* Storage copies for every pair of types. */
#ifndef THC_STORAGE_COPY_INC
#define THC_STORAGE_COPY_INC

#include "THCHalf.h"
#include "THCStorage.h"

#include "generic/THCStorageCopy.h"
#include "THCGenerateAllTypes.h"

#endif
