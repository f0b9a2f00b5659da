/* Includes THC_GENERIC_FILE for Short. */
#define Real Short
#define CReal CudaShort
#define real short
#define accreal long
#define THC_REAL_IS_SHORT
#include "THCGenerateCurrentType.h"
#undef THC_REAL_IS_SHORT
