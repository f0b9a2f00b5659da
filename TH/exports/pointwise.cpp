#ifndef TH_GENERIC_FILE
#include "generic/tensor/pointwise.hpp"

#include "TH/exports/call.hpp"

using namespace rk;

namespace {

// The parameter of a front end for a C argument of type A.
template <class T, class A>
using Parameter = std::conditional_t<std::is_pointer_v<A>, AnyTensor<Cpu>, Compute<T>>;

template <template <class> class Op, class T, class Result, class... A>
void pointwise(Result* result, A... arguments) {
  call(tensor::apply<Op, T, Cpu, Parameter<T, A>...>, result, arguments...);
}

}  // namespace

#define RK_UNARY(name, Op) \
  void THTensor_(name)(THTensor * r, THTensor * x) { pointwise<ops::Op, real>(r, x); }
#define RK_BINARY(withValue, withTensor, Op, Result)                                                 \
  void THTensor_(withValue)(Result * r, THTensor * x, real y) { pointwise<ops::Op, real>(r, x, y); } \
  void THTensor_(withTensor)(Result * r, THTensor * x, THTensor * y) { pointwise<ops::Op, real>(r, x, y); }
#define RK_COMPARISON(name, Op)                          \
  RK_BINARY(name##Value, name##Tensor, Op, THByteTensor) \
  RK_BINARY(name##ValueT, name##TensorT, Op, THTensor)

#define TH_GENERIC_FILE "TH/exports/pointwise.cpp"
#include "THGenerateEveryType.h"
#else

void THTensor_(fill)(THTensor* r, real value) { call(tensor::fill<Cpu, real>, r, value); }
void THTensor_(zero)(THTensor* r) { call(tensor::fill<Cpu, real>, r, elementCast<real>(0)); }
int THTensor_(equal)(THTensor* a, THTensor* b) { return call(tensor::equal<Cpu, real>, a, b); }

void THTensor_(add)(THTensor* r, THTensor* x, real y) { pointwise<ops::Add, real>(r, x, y); }
void THTensor_(sub)(THTensor* r, THTensor* x, real y) { call(tensor::subtract<Cpu, real>, r, x, y); }
void THTensor_(cadd)(THTensor* r, THTensor* x, real scale, THTensor* y) {
  pointwise<ops::AddScaled, real>(r, x, scale, y);
}
void THTensor_(csub)(THTensor* r, THTensor* x, real scale, THTensor* y) {
  call(tensor::subtractScaled<Cpu, real>, r, x, scale, y);
}
void THTensor_(addcmul)(THTensor* r, THTensor* x, real scale, THTensor* y, THTensor* z) {
  pointwise<ops::AddProduct, real>(r, x, scale, y, z);
}
void THTensor_(addcdiv)(THTensor* r, THTensor* x, real scale, THTensor* y, THTensor* z) {
  pointwise<ops::AddQuotient, real>(r, x, scale, y, z);
}
void THTensor_(cpow)(THTensor* r, THTensor* x, THTensor* y) { pointwise<ops::Power, real>(r, x, y); }
void THTensor_(clamp)(THTensor* r, THTensor* x, real low, real high) { pointwise<ops::Clamp, real>(r, x, low, high); }

RK_UNARY(sign, Sign)
RK_BINARY(mul, cmul, Multiply, THTensor)
RK_BINARY(div, cdiv, Divide, THTensor)
RK_BINARY(fmod, cfmod, Fmod, THTensor)
RK_BINARY(remainder, cremainder, Remainder, THTensor)
RK_BINARY(lshift, clshift, ShiftLeft, THTensor)
RK_BINARY(rshift, crshift, ShiftRight, THTensor)
RK_BINARY(cmaxValue, cmax, Maximum, THTensor)
RK_BINARY(cminValue, cmin, Minimum, THTensor)
RK_BINARY(bitand, cbitand, BitAnd, THTensor)
RK_BINARY(bitor, cbitor, BitOr, THTensor)
RK_BINARY(bitxor, cbitxor, BitXor, THTensor)
RK_COMPARISON(lt, Less)
RK_COMPARISON(le, LessOrEqual)
RK_COMPARISON(gt, Greater)
RK_COMPARISON(ge, GreaterOrEqual)
RK_COMPARISON(eq, Equal)
RK_COMPARISON(ne, NotEqual)

#if !defined(TH_REAL_IS_BYTE) && !defined(TH_REAL_IS_CHAR)
RK_UNARY(abs, Absolute)
RK_UNARY(neg, Negate)
#endif

#ifdef TH_REAL_IS_FLOATING
RK_UNARY(exp, Exp)
RK_UNARY(log, Log)
RK_UNARY(log1p, Log1p)
RK_UNARY(lgamma, LogGamma)
RK_UNARY(sigmoid, Sigmoid)
RK_UNARY(sin, Sin)
RK_UNARY(cos, Cos)
RK_UNARY(tan, Tan)
RK_UNARY(asin, Asin)
RK_UNARY(acos, Acos)
RK_UNARY(atan, Atan)
RK_UNARY(sinh, Sinh)
RK_UNARY(cosh, Cosh)
RK_UNARY(tanh, Tanh)
RK_UNARY(sqrt, Sqrt)
RK_UNARY(rsqrt, InverseSqrt)
RK_UNARY(ceil, Ceil)
RK_UNARY(floor, Floor)
RK_UNARY(round, Round)
RK_UNARY(trunc, Trunc)
RK_UNARY(frac, Fraction)

void THTensor_(cinv)(THTensor* r, THTensor* x) { call(tensor::reciprocal<Cpu, real>, r, x); }
void THTensor_(pow)(THTensor* r, THTensor* x, real exponent) { call(tensor::power<Cpu, real>, r, x, exponent); }
void THTensor_(tpow)(THTensor* r, real base, THTensor* x) { pointwise<ops::Power, real>(r, base, x); }
void THTensor_(atan2)(THTensor* r, THTensor* y, THTensor* x) { pointwise<ops::Atan2, real>(r, y, x); }
void THTensor_(lerp)(THTensor* r, THTensor* from, THTensor* to, real weight) {
  pointwise<ops::Lerp, real>(r, from, to, weight);
}
#endif

#endif
