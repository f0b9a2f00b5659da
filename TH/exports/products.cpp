#ifndef TH_GENERIC_FILE
#include "generic/tensor/products.hpp"

#include "TH/cpu/contract.hpp"
#include "TH/exports/call.hpp"

using namespace rk;

#define RK_PRODUCT(name, ...)                                                                           \
  void THTensor_(name)(THTensor * r, real beta, THTensor * t, real alpha, THTensor * a, THTensor * b) { \
    call(__VA_ARGS__, r, beta, t, alpha, a, b);                                                         \
  }

#define TH_GENERIC_FILE "TH/exports/products.cpp"
#include "THGenerateEveryType.h"
#else

RK_PRODUCT(addmv, tensor::addmv<Cpu, real>)
RK_PRODUCT(addmm, tensor::addmm<Cpu, real>)
RK_PRODUCT(addr, tensor::addr<Cpu, real>)
RK_PRODUCT(addbmm, tensor::addBatch<Cpu, real, true>)
RK_PRODUCT(baddbmm, tensor::addBatch<Cpu, real, false>)

#endif
