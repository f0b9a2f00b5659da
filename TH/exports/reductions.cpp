#ifndef TH_GENERIC_FILE
#include "TH/cpu/gather.hpp"
#include "TH/cpu/scan.hpp"
#include "TH/exports/call.hpp"
#include "generic/tensor/statistics.hpp"

using namespace rk;
using ops::Reduced;

#define TH_GENERIC_FILE "TH/exports/reductions.cpp"
#include "THGenerateEveryType.h"
#else

accreal THTensor_(sumall)(THTensor* x) { return accreal(call(tensor::total<ops::Sum<Reduced<real>>, Cpu>, x)); }
accreal THTensor_(prodall)(THTensor* x) { return accreal(call(tensor::total<ops::Product<Reduced<real>>, Cpu>, x)); }
real THTensor_(minall)(THTensor* x) {
  return elementCast<real>(call(tensor::extreme<ops::Least<Reduced<real>>, Cpu>, x));
}
real THTensor_(maxall)(THTensor* x) {
  return elementCast<real>(call(tensor::extreme<ops::Greatest<Reduced<real>>, Cpu>, x));
}
accreal THTensor_(dot)(THTensor* x, THTensor* y) { return accreal(call(tensor::dot<Reduced<real>, Cpu>, x, y)); }
accreal THTensor_(trace)(THTensor* x) { return accreal(call(tensor::trace<Reduced<real>, Cpu>, x)); }

void THTensor_(sum)(THTensor* r, THTensor* x, int dim, int keepdim) {
  call(tensor::totalAlong<ops::Sum<Reduced<real>>, Cpu>, r, x, dim, keepdim);
}
void THTensor_(prod)(THTensor* r, THTensor* x, int dim, int keepdim) {
  call(tensor::totalAlong<ops::Product<Reduced<real>>, Cpu>, r, x, dim, keepdim);
}
void THTensor_(min)(THTensor* values, THLongTensor* indices, THTensor* x, int dim, int keepdim) {
  call(tensor::extremeAlong<ops::ArgMin<Reduced<real>>, Cpu>, values, indices, x, dim, keepdim);
}
void THTensor_(max)(THTensor* values, THLongTensor* indices, THTensor* x, int dim, int keepdim) {
  call(tensor::extremeAlong<ops::ArgMax<Reduced<real>>, Cpu>, values, indices, x, dim, keepdim);
}
void THTensor_(cumsum)(THTensor* r, THTensor* x, int dim) {
  call(tensor::runningTotal<ops::Running::Sum, Cpu>, r, x, dim);
}
void THTensor_(cumprod)(THTensor* r, THTensor* x, int dim) {
  call(tensor::runningTotal<ops::Running::Product, Cpu>, r, x, dim);
}
void THTensor_(match)(THTensor* r, THTensor* x, THTensor* y, real gain) {
  call(tensor::match<Reduced<real>, Cpu>, r, x, y, gain);
}

#ifdef TH_REAL_IS_FLOATING
accreal THTensor_(meanall)(THTensor* x) { return accreal(call(tensor::mean<Reduced<real>, Cpu>, x)); }
accreal THTensor_(varall)(THTensor* x, int biased) {
  return accreal(call(tensor::spread<Reduced<real>, false, Cpu>, x, biased));
}
accreal THTensor_(stdall)(THTensor* x, int biased) {
  return accreal(call(tensor::spread<Reduced<real>, true, Cpu>, x, biased));
}
accreal THTensor_(normall)(THTensor* x, real power) {
  return accreal(call(tensor::norm<Reduced<real>, Cpu>, x, power));
}
accreal THTensor_(dist)(THTensor* x, THTensor* y, real power) {
  return accreal(call(tensor::distance<Reduced<real>, Cpu>, x, y, power));
}

void THTensor_(mean)(THTensor* r, THTensor* x, int dim, int keepdim) {
  call(tensor::totalAlong<ops::Mean<Reduced<real>>, Cpu>, r, x, dim, keepdim);
}
void THTensor_(var)(THTensor* r, THTensor* x, int dim, int biased, int keepdim) {
  call(tensor::spreadAlong<Reduced<real>, false, Cpu>, r, x, dim, biased, keepdim);
}
void THTensor_(std)(THTensor* r, THTensor* x, int dim, int biased, int keepdim) {
  call(tensor::spreadAlong<Reduced<real>, true, Cpu>, r, x, dim, biased, keepdim);
}
void THTensor_(norm)(THTensor* r, THTensor* x, real power, int dim, int keepdim) {
  call(tensor::normAlong<Reduced<real>, Cpu>, r, x, power, dim, keepdim);
}
void THTensor_(renorm)(THTensor* r, THTensor* x, real power, int dim, real limit) {
  call(tensor::renorm<Reduced<real>, Cpu>, r, x, power, dim, limit);
}
void THTensor_(histc)(THTensor* r, THTensor* x, long bins, real low, real high) {
  call(tensor::histogram<Reduced<real>, Cpu>, r, x, bins, low, high);
}
void THTensor_(bhistc)(THTensor* r, THTensor* x, long bins, real low, real high) {
  call(tensor::rowHistograms<Reduced<real>, Cpu>, r, x, bins, low, high);
}
#endif

#endif
