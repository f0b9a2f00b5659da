#ifndef THC_GENERIC_FILE
#include "THC/exports/forms.hpp"
#include "generic/tensor/statistics.hpp"

using namespace rk;
using cuda::fromOne;
using S = THCState;

#define RK_REDUCED ops::Reduced<RK_REAL>
#define RK_TOTAL(name, Reducer)                                                       \
  void THCTensor_(name)(S * s, THCTensor * r, THCTensor * x, long dim, int keepdim) { \
    call(s, tensor::totalAlong<ops::Reducer<RK_REDUCED>, Cuda>, r, x, dim, keepdim);  \
  }
#define RK_EXTREME(name, Reducer, PlacedReducer)                                                                       \
  real THCTensor_(name##all)(S * s, THCTensor * x) {                                                                   \
    return call(s, extremeAs<RK_REAL, ops::Reducer<RK_REDUCED>>, x);                                                   \
  }                                                                                                                    \
  void THCTensor_(name)(S * s, THCTensor * values, THCudaLongTensor * indices, THCTensor * x, long dim, int keepdim) { \
    call(s, fromOne<tensor::extremeAlong<ops::PlacedReducer<RK_REDUCED>, Cuda>, 1>, values, indices, x, dim, keepdim); \
  }
#define RK_SPREAD(name, takesRoot)                                                                \
  accreal THCTensor_(name##all)(S * s, THCTensor * x, int biased) {                               \
    return accreal(call(s, tensor::spread<RK_REDUCED, takesRoot, Cuda>, x, biased));              \
  }                                                                                               \
  void THCTensor_(name)(S * s, THCTensor * r, THCTensor * x, long dim, int biased, int keepdim) { \
    call(s, tensor::spreadAlong<RK_REDUCED, takesRoot, Cuda>, r, x, dim, biased, keepdim);        \
  }

namespace {

template <class T, class Reducer>
T extremeAs(AnyTensor<Cuda> input) {
  return elementCast<T>(tensor::extreme<Reducer>(input));
}

// Distances between integers are measured in double.
template <class T>
using Measured = std::conditional_t<isFloating<T>, Compute<T>, double>;

}  // namespace

#define THC_GENERIC_FILE "THC/exports/reductions.cpp"
#include "THCGenerateAllTypes.h"
#else

RK_TOTAL(sum, Sum)
RK_TOTAL(prod, Product)
RK_TOTAL(mean, Mean)
RK_EXTREME(min, Least, ArgMin)
RK_EXTREME(max, Greatest, ArgMax)

accreal THCTensor_(sumall)(S* s, THCTensor* x) {
  return accreal(call(s, tensor::total<ops::Sum<RK_REDUCED>, Cuda>, x));
}
accreal THCTensor_(prodall)(S* s, THCTensor* x) {
  return accreal(call(s, tensor::total<ops::Product<RK_REDUCED>, Cuda>, x));
}
accreal THCTensor_(meanall)(S* s, THCTensor* x) { return accreal(call(s, tensor::mean<RK_REDUCED, Cuda>, x)); }
accreal THCTensor_(trace)(S* s, THCTensor* x) { return accreal(call(s, tensor::trace<RK_REDUCED, Cuda>, x)); }
accreal THCTensor_(dist)(S* s, THCTensor* x, THCTensor* y, real power) {
  return accreal(call(s, tensor::distance<Measured<RK_REAL>, Cuda>, x, y, power));
}

void THCTensor_(cumsum)(S* s, THCTensor* r, THCTensor* x, long dim) {
  call(s, tensor::runningTotal<ops::Running::Sum, Cuda>, r, x, dim);
}
void THCTensor_(cumprod)(S* s, THCTensor* r, THCTensor* x, long dim) {
  call(s, tensor::runningTotal<ops::Running::Product, Cuda>, r, x, dim);
}

#ifdef THC_REAL_IS_FLOATING
RK_SPREAD(var, false)
RK_SPREAD(std, true)

accreal THCTensor_(normall)(S* s, THCTensor* x, real power) {
  return accreal(call(s, tensor::norm<RK_REDUCED, Cuda>, x, power));
}
void THCTensor_(norm)(S* s, THCTensor* r, THCTensor* x, real power, long dim, int keepdim) {
  call(s, tensor::normAlong<RK_REDUCED, Cuda>, r, x, power, dim, keepdim);
}
void THCTensor_(renorm)(S* s, THCTensor* r, THCTensor* x, real power, long dim, real limit) {
  call(s, tensor::renorm<RK_REDUCED, Cuda>, r, x, power, dim, limit);
}
#endif

#endif
