/* Includes THC_GENERIC_FILE for Int. */
#define Real Int
#define CReal CudaInt
#define real int
#define accreal long
#define THC_REAL_IS_INT
#include "THCGenerateCurrentType.h"
#undef THC_REAL_IS_INT
