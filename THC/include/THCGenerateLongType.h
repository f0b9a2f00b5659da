/* Includes THC_GENERIC_FILE for Long. */
#define Real Long
#define CReal CudaLong
#define real long
#define accreal long
#define THC_REAL_IS_LONG
#include "THCGenerateCurrentType.h"
#undef THC_REAL_IS_LONG
