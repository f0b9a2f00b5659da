/* Includes TH_GENERIC_FILE for float and double. */
#ifdef THGenerateManyTypes
#include "THGenerateFloatType.h"
#include "THGenerateDoubleType.h"
#else
#define THGenerateManyTypes
#include "THGenerateFloatTypes.h"
#undef THGenerateManyTypes
#undef TH_GENERIC_FILE
#endif
