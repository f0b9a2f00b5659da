/* Includes THC_GENERIC_FILE for Byte. */
#define Real Byte
#define CReal CudaByte
#define real unsigned char
#define accreal long
#define THC_REAL_IS_BYTE
#include "THCGenerateCurrentType.h"
#undef THC_REAL_IS_BYTE
