/* Includes TH_GENERIC_FILE for every type but half. */
#ifdef THGenerateManyTypes
#include "THGenerateFloatTypes.h"
#include "THGenerateIntTypes.h"
#else
#define THGenerateManyTypes
#include "THGenerateAllTypes.h"
#undef THGenerateManyTypes
#undef TH_GENERIC_FILE
#endif
