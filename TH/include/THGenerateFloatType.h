/* Includes TH_GENERIC_FILE for Float. */
#define Real Float
#define real float
#define accreal double
#define THInf FLT_MAX
#define TH_REAL_IS_FLOAT
#define TH_REAL_IS_FLOATING
#include "THGenerateCurrentType.h"
#undef TH_REAL_IS_FLOAT
