/* Loops over contiguous arrays, on the best instruction set that the CPU has. */
#ifndef TH_VECTOR_INC
#define TH_VECTOR_INC

#include "THGeneral.h"
#include "THHalf.h"
#include "THRandom.h"

#define THVector_(NAME) TH_CONCAT_4(TH, Real, Vector_, NAME)

#include "generic/THVector.h"
#include "THGenerateEveryType.h"

#endif
