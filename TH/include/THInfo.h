/* What this library is, and runs on. TH.h does not include this file. */
#ifndef TH_INFO_INC
#define TH_INFO_INC

#include "THGeneral.h"

TH_API const char* THGetVersion(void);        /* Rekindle's, such as "0.1.0" */
TH_API const char* THGetInstructionSet(void); /* the one in use, as TH_SIMD names it */
TH_API const char* THGetBlasDescription(void);

#endif
