#ifndef THC_GENERIC_FILE
#include "generic/tensor/pointwise.hpp"

#include "THC/cuda/engines.hpp"
#include "THC/exports/call.hpp"

using namespace rk;

namespace {

using S = THCState;

// Tensors become handles, and numbers the type that T is computed in.
template <template <class> class Op, class T, class Result, class... A>
void pointwise(S* s, Result* result, A... arguments) {
  call(s, tensor::apply<Op, T, Cuda, std::conditional_t<std::is_pointer_v<A>, AnyTensor<Cuda>, Compute<T>>...>, result,
       arguments...);
}

}  // namespace

#define RK_OF_ONE(name, Op) \
  void THCTensor_(name)(S * s, THCTensor * r, THCTensor * x) { pointwise<ops::Op, RK_REAL>(s, r, x); }
#define RK_WITH_NUMBER(name, Op, Result) \
  void THCTensor_(name)(S * s, Result * r, THCTensor * x, real y) { pointwise<ops::Op, RK_REAL>(s, r, x, y); }
#define RK_OF_TWO(name, Op, Result) \
  void THCTensor_(name)(S * s, Result * r, THCTensor * x, THCTensor * y) { pointwise<ops::Op, RK_REAL>(s, r, x, y); }
#define RK_ARITHMETIC(name, Op) RK_WITH_NUMBER(name, Op, THCTensor) RK_OF_TWO(c##name, Op, THCTensor)
#define RK_COMPARES(name, Op)                       \
  RK_WITH_NUMBER(name##Value, Op, THCudaByteTensor) \
  RK_OF_TWO(name##Tensor, Op, THCudaByteTensor)     \
  RK_WITH_NUMBER(name##ValueT, Op, THCTensor)       \
  RK_OF_TWO(name##TensorT, Op, THCTensor)

#define THC_GENERIC_FILE "THC/exports/pointwise.cpp"
#include "THCGenerateAllTypes.h"
#else

void THCTensor_(fill)(S* s, THCTensor* r, real value) { call(s, tensor::fill<Cuda, RK_REAL>, r, value); }
void THCTensor_(zero)(S* s, THCTensor* r) { call(s, tensor::fill<Cuda, RK_REAL>, r, RK_REAL{}); }
int THCTensor_(equal)(S* s, THCTensor* a, THCTensor* b) { return call(s, tensor::equal<Cuda, RK_REAL>, a, b); }

void THCTensor_(sub)(S* s, THCTensor* r, THCTensor* x, real y) { call(s, tensor::subtract<Cuda, RK_REAL>, r, x, y); }
void THCTensor_(cadd)(S* s, THCTensor* r, THCTensor* x, real scale, THCTensor* y) {
  pointwise<ops::AddScaled, RK_REAL>(s, r, x, scale, y);
}
void THCTensor_(csub)(S* s, THCTensor* r, THCTensor* x, real scale, THCTensor* y) {
  call(s, tensor::subtractScaled<Cuda, RK_REAL>, r, x, scale, y);
}
void THCTensor_(addcmul)(S* s, THCTensor* r, THCTensor* x, real scale, THCTensor* y, THCTensor* z) {
  pointwise<ops::AddProduct, RK_REAL>(s, r, x, scale, y, z);
}
void THCTensor_(addcdiv)(S* s, THCTensor* r, THCTensor* x, real scale, THCTensor* y, THCTensor* z) {
  pointwise<ops::AddQuotient, RK_REAL>(s, r, x, scale, y, z);
}
void THCTensor_(clamp)(S* s, THCTensor* r, THCTensor* x, real low, real high) {
  pointwise<ops::Clamp, RK_REAL>(s, r, x, low, high);
}

RK_OF_ONE(abs, Absolute)
RK_OF_ONE(sign, Sign)
RK_WITH_NUMBER(add, Add, THCTensor)
RK_WITH_NUMBER(cmaxValue, Maximum, THCTensor)
RK_WITH_NUMBER(cminValue, Minimum, THCTensor)
RK_OF_TWO(cmax, Maximum, THCTensor)
RK_OF_TWO(cmin, Minimum, THCTensor)
RK_OF_TWO(cpow, Power, THCTensor)
RK_ARITHMETIC(mul, Multiply)
RK_ARITHMETIC(div, Divide)
RK_ARITHMETIC(fmod, Fmod)
RK_ARITHMETIC(remainder, Remainder)
RK_ARITHMETIC(lshift, ShiftLeft)
RK_ARITHMETIC(rshift, ShiftRight)
RK_ARITHMETIC(bitand, BitAnd)
RK_ARITHMETIC(bitor, BitOr)
RK_ARITHMETIC(bitxor, BitXor)
RK_COMPARES(lt, Less)
RK_COMPARES(le, LessOrEqual)
RK_COMPARES(gt, Greater)
RK_COMPARES(ge, GreaterOrEqual)
RK_COMPARES(eq, Equal)
RK_COMPARES(ne, NotEqual)

#if !defined(THC_REAL_IS_BYTE) && !defined(THC_REAL_IS_CHAR)
RK_OF_ONE(neg, Negate)
#endif

#ifdef THC_REAL_IS_FLOATING
RK_OF_ONE(acos, Acos)
RK_OF_ONE(asin, Asin)
RK_OF_ONE(atan, Atan)
RK_OF_ONE(ceil, Ceil)
RK_OF_ONE(cos, Cos)
RK_OF_ONE(cosh, Cosh)
RK_OF_ONE(exp, Exp)
RK_OF_ONE(floor, Floor)
RK_OF_ONE(frac, Fraction)
RK_OF_ONE(lgamma, LogGamma)
RK_OF_ONE(log, Log)
RK_OF_ONE(log1p, Log1p)
RK_OF_ONE(round, Round)
RK_OF_ONE(rsqrt, InverseSqrt)
RK_OF_ONE(sigmoid, Sigmoid)
RK_OF_ONE(sin, Sin)
RK_OF_ONE(sinh, Sinh)
RK_OF_ONE(sqrt, Sqrt)
RK_OF_ONE(tan, Tan)
RK_OF_ONE(tanh, Tanh)
RK_OF_ONE(trunc, Trunc)
RK_OF_TWO(atan2, Atan2, THCTensor)

void THCTensor_(cinv)(S* s, THCTensor* r, THCTensor* x) { call(s, tensor::reciprocal<Cuda, RK_REAL>, r, x); }
void THCTensor_(pow)(S* s, THCTensor* r, THCTensor* x, real exponent) {
  call(s, tensor::power<Cuda, RK_REAL>, r, x, exponent);
}
void THCTensor_(tpow)(S* s, THCTensor* r, real base, THCTensor* x) { pointwise<ops::Power, RK_REAL>(s, r, base, x); }
void THCTensor_(lerp)(S* s, THCTensor* r, THCTensor* from, THCTensor* to, real weight) {
  pointwise<ops::Lerp, RK_REAL>(s, r, from, to, weight);
}
#endif

#endif
