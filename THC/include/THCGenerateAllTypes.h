/* Includes THC_GENERIC_FILE for every type. */
#define THCGenerateManyTypes
#include "THCGenerateByteType.h"
#include "THCGenerateCharType.h"
#include "THCGenerateShortType.h"
#include "THCGenerateIntType.h"
#include "THCGenerateLongType.h"
#include "THCGenerateHalfType.h"
#include "THCGenerateFloatType.h"
#include "THCGenerateDoubleType.h"
#undef THCGenerateManyTypes
#undef THC_GENERIC_FILE
