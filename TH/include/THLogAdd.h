/* Arithmetic on numbers held as their logarithms. */
#ifndef TH_LOG_ADD_INC
#define TH_LOG_ADD_INC

#include "THGeneral.h"

TH_API const double THLogZero; /* -DBL_MAX */
TH_API const double THLogOne;
TH_API const double THLog2Pi;

TH_API double THLogAdd(double logA, double logB);
TH_API double THLogSub(double logA, double logB);

/* A rough exp(-x), for x >= 0. */
TH_API double THExpMinusApprox(const double x);

#endif
