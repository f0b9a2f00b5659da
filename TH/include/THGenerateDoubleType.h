/* Includes TH_GENERIC_FILE for Double. */
#define Real Double
#define real double
#define accreal double
#define THInf DBL_MAX
#define TH_REAL_IS_DOUBLE
#define TH_REAL_IS_FLOATING
#include "THGenerateCurrentType.h"
#undef TH_REAL_IS_DOUBLE
