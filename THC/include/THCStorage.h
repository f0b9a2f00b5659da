/* Device storages of every type. */
#ifndef THC_STORAGE_INC
#define THC_STORAGE_INC

#include "THStorage.h"
#include "THCGeneral.h"

#define THCStorage TH_CONCAT_3(TH, CReal, Storage)
#define THCStorage_(NAME) TH_CONCAT_4(TH, CReal, Storage_, NAME)

/* Unchecked, and only for device code. */
#define THC_STORAGE_GET(storage, index) ((storage)->data[index])
#define THC_STORAGE_SET(storage, index, value) (THC_STORAGE_GET(storage, index) = (value))

#include "generic/THCStorage.h"
#include "THCGenerateAllTypes.h"

#endif
