// Functions of single numbers: logarithmic arithmetic and half conversion.
#include <cmath>

#include "THHalf.h"
#include "THLogAdd.h"
#include "TH/exports/guard.hpp"
#include "generic/core/half.hpp"

const double THLogZero = -DBL_MAX;
const double THLogOne = 0;
const double THLog2Pi = 1.8378770664093456;

double THLog1p(const double x) { return std::log1p(x); }

double THLogAdd(double logA, double logB) {
  if (logA == logB) return logA + M_LN2;  // infinities too, whose difference is NaN
  return std::fmax(logA, logB) + std::log1p(std::exp(-std::fabs(logA - logB)));
}

double THLogSub(double logA, double logB) {
  if (logA < logB) {
    return rk::guard([&]() -> double { rk::fail("LogSub: log_a ({}) should be greater than log_b ({})", logA, logB); });
  }
  if (logA == logB) return THLogZero;
  // log(1 - exp(gap)), in whichever form keeps its precision.
  const double gap = logB - logA;
  return logA + (gap > -M_LN2 ? std::log(-std::expm1(gap)) : std::log1p(-std::exp(gap)));
}

double THExpMinusApprox(const double x) {
  if (x >= 13) return 0;
  // Five terms of the series for exp(x / 8), raised to the power -8.
  const double u = x / 8;
  const double root = 1 + u * (1 + u * (1 / 2.0 + u * (1 / 6.0 + u * (1 / 24.0))));
  const double square = root * root, fourth = square * square;
  return 1 / (fourth * fourth);
}

THHalf TH_float2half(float value) { return rk::floatToHalf(value); }
float TH_half2float(THHalf value) { return rk::halfToFloat(value); }
void TH_float2halfbits(float* value, unsigned short* bits) { *bits = TH_float2half(*value).x; }
void TH_halfbits2float(unsigned short* bits, float* value) { *value = TH_half2float({*bits}); }
