/* Includes THC_GENERIC_FILE for Float. */
#define Real Float
#define CReal Cuda
#define real float
#define accreal float
#define THC_REAL_IS_FLOAT
#define THC_REAL_IS_FLOATING
#include "THCGenerateCurrentType.h"
#undef THC_REAL_IS_FLOAT
