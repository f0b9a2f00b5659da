#ifndef THC_GENERIC_FILE
#include "generic/tensor/products.hpp"

#include "THC/cuda/contract.hpp"
#include "THC/cuda/engines.hpp"
#include "THC/exports/call.hpp"
#include "generic/tensor/reductions.hpp"

using namespace rk;

#define RK_PRODUCT(name, ...)                                                                                 \
  void THCTensor_(name)(THCState * state, THCTensor * r, real beta, THCTensor * t, real alpha, THCTensor * a, \
                        THCTensor * b) {                                                                      \
    call(state, __VA_ARGS__, r, beta, t, alpha, a, b);                                                        \
  }

#define THC_GENERIC_FILE "THC/exports/products.cpp"
#include "THCGenerateAllTypes.h"
#else

accreal THCTensor_(dot)(THCState* state, THCTensor* x, THCTensor* y) {
  return accreal(call(state, tensor::dot<ops::Reduced<RK_REAL>, Cuda>, x, y));
}

RK_PRODUCT(addmv, tensor::addmv<Cuda, RK_REAL>)
RK_PRODUCT(addmm, tensor::addmm<Cuda, RK_REAL>)
RK_PRODUCT(addr, tensor::addr<Cuda, RK_REAL>)
RK_PRODUCT(addbmm, tensor::addBatch<Cuda, RK_REAL, true>)
RK_PRODUCT(baddbmm, tensor::addBatch<Cuda, RK_REAL, false>)

#endif
