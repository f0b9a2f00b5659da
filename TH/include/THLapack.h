/* LAPACK for float and double. */
#ifndef TH_LAPACK_INC
#define TH_LAPACK_INC

#include "THGeneral.h"

#define THLapack_(NAME) TH_CONCAT_4(TH, Real, Lapack_, NAME)

/* Raise an error for a non-zero `info`. A positive one fills `format` with the routine's name, `info` and the rest. */
#define THLapackCheckWithCleanup(format, statements, routine, info, ...)   \
  if ((info) != 0) {                                                       \
    statements;                                                            \
    if ((info) > 0) THError(format, routine, info, ##__VA_ARGS__);         \
    THError("Lapack Error in %s : Illegal Argument %d", routine, -(info)); \
  }
#define THLapackCheck(format, routine, info, ...) THLapackCheckWithCleanup(format, , routine, info, ##__VA_ARGS__)

#include "generic/THLapack.h"
#include "THGenerateFloatTypes.h"

#endif
