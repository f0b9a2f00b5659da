#ifndef THC_GENERIC_FILE
#include "generic/tensor/linear_algebra.hpp"

#include "THC/cuda/solver.hpp"
#include "THC/exports/call.hpp"

using namespace rk;

namespace {

// Every type has the batched functions, as in Torch7, though only two can use them.
template <class T, class R, class... P, class... A>
void callIfSolvable(THCState* state, R (*function)(P...), A... arguments) {
  if constexpr (std::is_floating_point_v<T>) {
    call(state, function, arguments...);
  } else {
    guard([] { fail("unimplemented data type: LU factors are of float or double"); });
  }
}

}  // namespace

#define THC_GENERIC_FILE "THC/exports/linear_algebra.cpp"
#include "THCGenerateAllTypes.h"
#else

void THCTensor_(btrifact)(THCState* state, THCTensor* ra, THCudaIntTensor* rpivots, THCudaIntTensor* rinfo, int pivot,
                          THCTensor* a) {
  callIfSolvable<real>(state, tensor::btrifact<Cuda>, ra, rpivots, rinfo, pivot, a);
}
void THCTensor_(btrisolve)(THCState* state, THCTensor* rb, THCTensor* b, THCTensor* atf, THCudaIntTensor* pivots) {
  callIfSolvable<real>(state, tensor::btrisolve<Cuda>, rb, b, atf, pivots);
}

#if defined(THC_REAL_IS_FLOAT) || defined(THC_REAL_IS_DOUBLE)
void THCTensor_(gesv)(THCState* state, THCTensor* rb, THCTensor* ra, THCTensor* b, THCTensor* a) {
  call(state, tensor::gesv<Cuda>, rb, ra, b, a);
}
void THCTensor_(gels)(THCState* state, THCTensor* rb, THCTensor* ra, THCTensor* b, THCTensor* a) {
  call(state, tensor::gels<Cuda>, rb, ra, b, a);
}
void THCTensor_(getri)(THCState* state, THCTensor* ra, THCTensor* a) { call(state, tensor::inverse<Cuda>, ra, a); }
void THCTensor_(potrf)(THCState* state, THCTensor* ra, THCTensor* a, const char* uplo) {
  call(state, tensor::potrf<Cuda>, ra, a, uplo);
}
void THCTensor_(potrs)(THCState* state, THCTensor* rb, THCTensor* b, THCTensor* a, const char* uplo) {
  call(state, tensor::potrs<Cuda>, rb, b, a, uplo);
}
void THCTensor_(potri)(THCState* state, THCTensor* ra, THCTensor* a, const char* uplo) {
  call(state, tensor::potri<Cuda>, ra, a, uplo);
}
void THCTensor_(qr)(THCState* state, THCTensor* rq, THCTensor* rr, THCTensor* a) {
  call(state, tensor::qr<Cuda>, rq, rr, a);
}
void THCTensor_(syev)(THCState* state, THCTensor* re, THCTensor* rv, THCTensor* a, const char* jobz, const char* uplo) {
  call(state, tensor::symeig<Cuda>, re, rv, a, jobz, uplo);
}
void THCTensor_(geev)(THCState* state, THCTensor* re, THCTensor* rv, THCTensor* a, const char* jobvr) {
  call(state, tensor::eig<Cuda>, re, rv, a, jobvr);
}
void THCTensor_(gesvd)(THCState* state, THCTensor* ru, THCTensor* rs, THCTensor* rv, THCTensor* a, const char* jobu) {
  THCTensor_(gesvd2)(state, ru, rs, rv, nullptr, a, jobu);
}
void THCTensor_(gesvd2)(THCState* state, THCTensor* ru, THCTensor* rs, THCTensor* rv, THCTensor* ra, THCTensor* a,
                        const char* jobu) {
  call(state, tensor::svd<Cuda>, ru, rs, rv, ra, a, jobu);
}
#endif

#endif
