// Includes TH_GENERIC_FILE for each of the library's element types.
#define THC_GENERIC_FILE TH_GENERIC_FILE
#include "THCGenerateFloatTypes.h"
#undef TH_GENERIC_FILE
