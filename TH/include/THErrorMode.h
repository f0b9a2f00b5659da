/* Errors for callers that cannot survive a longjmp. TH.h does not include this file. */
#ifndef TH_ERROR_MODE_INC
#define TH_ERROR_MODE_INC

#include "THGeneral.h"

/* With 1, a function of the libraries that fails on this thread calls no handler. It returns zero or null, and
 * leaves a message for THTakeError. Gives the previous setting, which starts as 0. */
TH_API int THSetErrorsReturn(int enabled);

/* The first failure on this thread since the last call, or null. The text lasts until the thread's next failure. */
TH_API const char* THTakeError(void);

#endif
