#ifndef THC_GENERIC_FILE
#include "generic/tensor/factories.hpp"

#include "THC/cuda/engines.hpp"
#include "THC/exports/call.hpp"
#include "generic/tensor/arranging.hpp"

using namespace rk;
using S = THCState;

#define THC_GENERIC_FILE "THC/exports/factories.cpp"
#include "THCGenerateAllTypes.h"
#else

void THCTensor_(zeros)(S* s, THCTensor* r, THLongStorage* size) { call(s, tensor::filled<0, Cuda>, r, size); }
void THCTensor_(ones)(S* s, THCTensor* r, THLongStorage* size) { call(s, tensor::filled<1, Cuda>, r, size); }
void THCTensor_(zerosLike)(S* s, THCTensor* r, THCTensor* x) { call(s, tensor::filledLike<0, Cuda>, r, x); }
void THCTensor_(onesLike)(S* s, THCTensor* r, THCTensor* x) { call(s, tensor::filledLike<1, Cuda>, r, x); }
void THCTensor_(eye)(S* s, THCTensor* r, long rows, long columns) { call(s, tensor::eye<Cuda>, r, rows, columns); }

// The elements are counted in accreal, so that steps of 0.1f reach 1.
void THCTensor_(range)(S* s, THCTensor* r, accreal first, accreal last, accreal step) {
  call(s, tensor::range<accreal, Cuda>, r, first, last, step);
}
void THCTensor_(arange)(S* s, THCTensor* r, accreal first, accreal end, accreal step) {
  call(s, tensor::rangeBefore<accreal, Cuda>, r, first, end, step);
}

#ifdef THC_REAL_IS_FLOATING
void THCTensor_(linspace)(S* s, THCTensor* r, real first, real last, long n) {
  call(s, tensor::linspace<Cuda>, r, first, last, n);
}
void THCTensor_(logspace)(S* s, THCTensor* r, real first, real last, long n) {
  call(s, tensor::logspace<Cuda>, r, first, last, n);
}
#endif

ptrdiff_t THCTensor_(numel)(S* s, THCTensor* x) { return callAnywhere(s, tensor::elementsIn<Cuda>, x); }
void THCTensor_(reshape)(S* s, THCTensor* r, THCTensor* x, THLongStorage* size) {
  call(s, tensor::reshape<Cuda>, r, x, size);
}
void THCTensor_(diag)(S* s, THCTensor* r, THCTensor* x, long k) { call(s, tensor::diag<Cuda>, r, x, k); }
void THCTensor_(tril)(S* s, THCTensor* r, THCTensor* x, long k) {
  call(s, tensor::triangle<Compute<RK_REAL>, false, Cuda>, r, x, k);
}
void THCTensor_(triu)(S* s, THCTensor* r, THCTensor* x, long k) {
  call(s, tensor::triangle<Compute<RK_REAL>, true, Cuda>, r, x, k);
}
void THCTensor_(cross)(S* s, THCTensor* r, THCTensor* x, THCTensor* y, int dim) {
  call(s, tensor::cross<Compute<RK_REAL>, Cuda>, r, x, y, dim);
}
void THCTensor_(catArray)(S* s, THCTensor* r, THCTensor** inputs, int count, int dim) {
  call(s, tensor::catArray<Cuda>, r, tensorList(s, inputs, count), dim);
}
void THCTensor_(cat)(S* s, THCTensor* r, THCTensor* x, THCTensor* y, int dim) {
  THCTensor* inputs[] = {x, y};
  THCTensor_(catArray)(s, r, inputs, 2, dim);
}

#endif
