#ifndef TH_GENERIC_FILE
#include "generic/tensor/convolution.hpp"

#include "TH/cpu/contract.hpp"
#include "TH/exports/call.hpp"

using namespace rk;
using tensor::Reach;

#define RK_CONVOLUTION(name, planes, strideParameters, ...)                                                           \
  void THTensor_(name)(THTensor * r, real beta, real alpha, THTensor * x, THTensor * k, strideParameters,             \
                       const char* vf, const char* xc) {                                                              \
    call(tensor::convolveAsSpelled<Cpu>, r, beta, alpha, x, k, tensor::pairing::planes, Sizes(Dims{__VA_ARGS__}), vf, \
         xc);                                                                                                         \
  }
#define RK_REVERSE(name, planes, strideParameters, ...)                                                      \
  void THTensor_(name)(THTensor * r, real beta, real alpha, THTensor * x, THTensor * k, strideParameters) {  \
    call(tensor::convolveInto<Cpu>, r, beta, alpha, x, k, tensor::pairing::planes, Sizes(Dims{__VA_ARGS__}), \
         Reach::Reverse, false);                                                                             \
  }
#define RK_STRIDES_2D long sr, long sc
#define RK_STRIDES_3D long st, long sr, long sc
#define RK_2D(Form, name, planes) Form(conv2D##name, planes, RK_STRIDES_2D, sr, sc)
#define RK_2D_AND_3D(Form, name, planes) RK_2D(Form, name, planes) Form(conv3D##name, planes, RK_STRIDES_3D, st, sr, sc)

#define RK_ON_POINTERS(name, suffix, reach, flips)                                                                     \
  void THTensor_(name##2D##suffix)(real * r, real alpha, real * x, long ir, long ic, real* k, long kr, long kc,        \
                                   RK_STRIDES_2D) {                                                                    \
    call(tensor::convolvePlane<Cpu>, r, alpha, x, k, typeOf<real>, Sizes(Dims{ir, ic, kr, kc, sr, sc}), reach, flips); \
  }                                                                                                                    \
  void THTensor_(name##3D##suffix)(real * r, real alpha, real * x, long it, long ir, long ic, real* k, long kt,        \
                                   long kr, long kc, RK_STRIDES_3D) {                                                  \
    call(tensor::convolvePlane<Cpu>, r, alpha, x, k, typeOf<real>, Sizes(Dims{it, ir, ic, kt, kr, kc, st, sr, sc}),    \
         reach, flips);                                                                                                \
  }

#define TH_GENERIC_FILE "TH/exports/convolution.cpp"
#include "THGenerateEveryType.h"
#else

RK_2D_AND_3D(RK_CONVOLUTION, mul, single)
RK_2D_AND_3D(RK_CONVOLUTION, cmul, each)
RK_2D_AND_3D(RK_CONVOLUTION, ger, outer)
RK_2D_AND_3D(RK_CONVOLUTION, mv, matrixVector)
RK_2D(RK_CONVOLUTION, mm, matrixMatrix)
RK_2D_AND_3D(RK_REVERSE, Revger, outer)
RK_2D(RK_REVERSE, Revgerm, summedOuter)

RK_ON_POINTERS(validXCorr, ptr, Reach::Valid, false)
RK_ON_POINTERS(validConv, ptr, Reach::Valid, true)
RK_ON_POINTERS(fullXCorr, ptr, Reach::Full, false)
RK_ON_POINTERS(fullConv, ptr, Reach::Full, true)
RK_ON_POINTERS(validXCorr, Revptr, Reach::Reverse, false)

#endif
