/* Includes THC_GENERIC_FILE for Char. */
#define Real Char
#define CReal CudaChar
#define real char
#define accreal long
#define THC_REAL_IS_CHAR
#include "THCGenerateCurrentType.h"
#undef THC_REAL_IS_CHAR
