/* Includes TH_GENERIC_FILE for the five integer types. */
#ifdef THGenerateManyTypes
#include "THGenerateByteType.h"
#include "THGenerateCharType.h"
#include "THGenerateShortType.h"
#include "THGenerateIntType.h"
#include "THGenerateLongType.h"
#else
#define THGenerateManyTypes
#include "THGenerateIntTypes.h"
#undef THGenerateManyTypes
#undef TH_GENERIC_FILE
#endif
