#ifndef TH_GENERIC_FILE
#include "generic/tensor/factories.hpp"

#include "TH/cpu/concatenate.hpp"
#include "TH/cpu/scan.hpp"
#include "TH/exports/call.hpp"
#include "generic/tensor/arranging.hpp"

using namespace rk;

#define TH_GENERIC_FILE "TH/exports/factories.cpp"
#include "THGenerateEveryType.h"
#else

void THTensor_(zeros)(THTensor* r, THLongStorage* size) { call(tensor::filled<0, Cpu>, r, size); }
void THTensor_(ones)(THTensor* r, THLongStorage* size) { call(tensor::filled<1, Cpu>, r, size); }
void THTensor_(zerosLike)(THTensor* r, THTensor* x) { call(tensor::filledLike<0, Cpu>, r, x); }
void THTensor_(onesLike)(THTensor* r, THTensor* x) { call(tensor::filledLike<1, Cpu>, r, x); }
void THTensor_(eye)(THTensor* r, long rows, long columns) { call(tensor::eye<Cpu>, r, rows, columns); }
void THTensor_(range)(THTensor* r, accreal first, accreal last, accreal step) {
  call(tensor::range<Wide<real>, Cpu>, r, first, last, step);
}
void THTensor_(arange)(THTensor* r, accreal first, accreal end, accreal step) {
  call(tensor::rangeBefore<Wide<real>, Cpu>, r, first, end, step);
}

#ifdef TH_REAL_IS_FLOATING
void THTensor_(linspace)(THTensor* r, real first, real last, long n) { call(tensor::linspace<Cpu>, r, first, last, n); }
void THTensor_(logspace)(THTensor* r, real first, real last, long n) { call(tensor::logspace<Cpu>, r, first, last, n); }
#endif

ptrdiff_t THTensor_(numel)(THTensor* x) { return call(tensor::elementsIn<Cpu>, x); }
void THTensor_(reshape)(THTensor* r, THTensor* x, THLongStorage* size) { call(tensor::reshape<Cpu>, r, x, size); }
void THTensor_(diag)(THTensor* r, THTensor* x, int k) { call(tensor::diag<Cpu>, r, x, k); }
void THTensor_(tril)(THTensor* r, THTensor* x, long k) { call(tensor::triangle<Compute<real>, false, Cpu>, r, x, k); }
void THTensor_(triu)(THTensor* r, THTensor* x, long k) { call(tensor::triangle<Compute<real>, true, Cpu>, r, x, k); }
void THTensor_(cross)(THTensor* r, THTensor* x, THTensor* y, int dim) {
  call(tensor::cross<Compute<real>, Cpu>, r, x, y, dim);
}
void THTensor_(catArray)(THTensor* r, THTensor** inputs, int count, int dim) {
  call(tensor::catArray<Cpu>, r, tensorList(inputs, count), dim);
}
void THTensor_(cat)(THTensor* r, THTensor* x, THTensor* y, int dim) {
  THTensor* inputs[] = {x, y};
  call(tensor::catArray<Cpu>, r, tensorList(inputs, 2), dim);
}

#endif
