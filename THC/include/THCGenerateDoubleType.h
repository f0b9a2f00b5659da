/* Includes THC_GENERIC_FILE for Double. */
#define Real Double
#define CReal CudaDouble
#define real double
#define accreal double
#define THC_REAL_IS_DOUBLE
#define THC_REAL_IS_FLOATING
#include "THCGenerateCurrentType.h"
#undef THC_REAL_IS_DOUBLE
