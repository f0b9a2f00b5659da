/* Includes THC_GENERIC_FILE for half, float and double. */
#define THCGenerateManyTypes
#include "THCGenerateHalfType.h"
#include "THCGenerateFloatType.h"
#include "THCGenerateDoubleType.h"
#undef THCGenerateManyTypes
#undef THC_GENERIC_FILE
