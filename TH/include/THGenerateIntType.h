/* Includes TH_GENERIC_FILE for Int. */
#define Real Int
#define real int
#define accreal long
#define THInf INT_MAX
#define TH_REAL_IS_INT
#include "THGenerateCurrentType.h"
#undef TH_REAL_IS_INT
