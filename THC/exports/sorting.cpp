#ifndef THC_GENERIC_FILE
#include "generic/tensor/sorting.hpp"

#include "THC/exports/forms.hpp"

using namespace rk;
using cuda::fromOne;
using S = THCState;

#define THC_GENERIC_FILE "THC/exports/sorting.cpp"
#include "THCGenerateAllTypes.h"
#else

void THCTensor_(sort)(S* s, THCTensor* values, THCudaLongTensor* indices, THCTensor* x, int dim, int descending) {
  call(s, fromOne<tensor::sort<Cuda>, 1>, values, indices, x, dim, descending);
}
void THCTensor_(sortKeyValueInplace)(S* s, THCTensor* keys, THCudaLongTensor* values, int dim, int descending) {
  call(s, tensor::sortTogether<Cuda>, keys, values, dim, descending);
}
void THCTensor_(topk)(S* s, THCTensor* values, THCudaLongTensor* indices, THCTensor* x, long k, int dim, int largest,
                      int /*sorted*/) {
  call(s, fromOne<tensor::topK<Cuda>, 1>, values, indices, x, k, dim, largest);
}
void THCTensor_(median)(S* s, THCTensor* values, THCudaLongTensor* indices, THCTensor* x, long dim, int keepdim) {
  call(s, fromOne<tensor::medianAlong<Cuda>, 1>, values, indices, x, dim, keepdim);
}
void THCTensor_(mode)(S* s, THCTensor* values, THCudaLongTensor* indices, THCTensor* x, int dim, int keepdim) {
  call(s, fromOne<tensor::mode<Cuda>, 1>, values, indices, x, dim, keepdim);
}
real THCTensor_(medianall)(S* s, THCTensor* x) { return call(s, tensor::median<Cuda, RK_REAL>, x); }

#endif
