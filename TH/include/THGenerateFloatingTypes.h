/* Includes TH_GENERIC_FILE for float, double and half. */
#ifdef THGenerateManyTypes
#include "THGenerateFloatTypes.h"
#include "THGenerateHalfType.h"
#else
#define THGenerateManyTypes
#include "THGenerateFloatingTypes.h"
#undef THGenerateManyTypes
#undef TH_GENERIC_FILE
#endif
