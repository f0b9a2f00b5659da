#ifndef TH_GENERIC_FILE
#include "generic/tensor/indexing.hpp"

#include "TH/cpu/gather.hpp"
#include "TH/cpu/selection.hpp"
#include "TH/cpu/sort.hpp"
#include "TH/exports/call.hpp"
#include "generic/tensor/masking.hpp"
#include "generic/tensor/sorting.hpp"

using namespace rk;

static_assert(indexBase == TH_INDEX_BASE);

#define RK_UPDATE(name, frontEnd, adds)                                           \
  void THTensor_(name)(THTensor * r, int dim, THLongTensor* index, THTensor* x) { \
    call(tensor::frontEnd<adds, Cpu>, r, dim, index, x);                          \
  }

#define TH_GENERIC_FILE "TH/exports/indexing.cpp"
#include "THGenerateEveryType.h"
#else

void THTensor_(indexSelect)(THTensor* r, THTensor* x, int dim, THLongTensor* index) {
  call(tensor::indexSelect<Cpu>, r, x, dim, index);
}
void THTensor_(indexFill)(THTensor* r, int dim, THLongTensor* index, real value) {
  call(tensor::indexFill<Cpu, real>, r, dim, index, value);
}
void THTensor_(gather)(THTensor* r, THTensor* x, int dim, THLongTensor* index) {
  call(tensor::gatherElements<Cpu>, r, x, dim, index);
}
void THTensor_(scatterFill)(THTensor* r, int dim, THLongTensor* index, real value) {
  call(tensor::scatterFill<Cpu, real>, r, dim, index, value);
}

RK_UPDATE(indexCopy, indexUpdate, false)
RK_UPDATE(indexAdd, indexUpdate, true)
RK_UPDATE(scatter, scatterElements, false)
RK_UPDATE(scatterAdd, scatterElements, true)

void THTensor_(maskedFill)(THTensor* r, THByteTensor* mask, real value) {
  call(tensor::maskedFill<Compute<real>, Cpu>, r, mask, value);
}
void THTensor_(maskedCopy)(THTensor* r, THByteTensor* mask, THTensor* x) { call(tensor::maskedCopy<Cpu>, r, mask, x); }
void THTensor_(maskedSelect)(THTensor* r, THTensor* x, THByteTensor* mask) {
  call(tensor::maskedSelect<Cpu>, r, x, mask);
}
void THTensor_(nonzero)(THLongTensor* r, THTensor* x) { call(tensor::nonzero<Compute<real>, Cpu>, r, x); }

#ifdef TH_REAL_IS_BYTE
int THTensor_(logicalall)(THTensor* x) { return call(tensor::allSet<Cpu>, x); }
int THTensor_(logicalany)(THTensor* x) { return call(tensor::anySet<Cpu>, x); }
#endif

void THTensor_(sort)(THTensor* values, THLongTensor* indices, THTensor* x, int dim, int descending) {
  call(tensor::sort<Cpu>, values, indices, x, dim, descending);
}
void THTensor_(topk)(THTensor* values, THLongTensor* indices, THTensor* x, long k, int dim, int largest,
                     int /*sorted*/) {
  call(tensor::topK<Cpu>, values, indices, x, k, dim, largest);
}
void THTensor_(kthvalue)(THTensor* values, THLongTensor* indices, THTensor* x, long k, int dim, int keepdim) {
  call(tensor::kthValue<Cpu>, values, indices, x, k, dim, keepdim);
}
void THTensor_(median)(THTensor* values, THLongTensor* indices, THTensor* x, int dim, int keepdim) {
  call(tensor::medianAlong<Cpu>, values, indices, x, dim, keepdim);
}
void THTensor_(mode)(THTensor* values, THLongTensor* indices, THTensor* x, int dim, int keepdim) {
  call(tensor::mode<Cpu>, values, indices, x, dim, keepdim);
}
real THTensor_(medianall)(THTensor* x) { return call(tensor::median<Cpu, real>, x); }

#endif
