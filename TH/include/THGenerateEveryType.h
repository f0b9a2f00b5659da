/* Includes TH_GENERIC_FILE for all eight types. */
#ifdef THGenerateManyTypes
#include "THGenerateAllTypes.h"
#include "THGenerateHalfType.h"
#else
#define THGenerateManyTypes
#include "THGenerateEveryType.h"
#undef THGenerateManyTypes
#undef TH_GENERIC_FILE
#endif
