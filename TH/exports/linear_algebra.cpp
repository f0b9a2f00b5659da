#ifndef TH_GENERIC_FILE
#include "generic/tensor/linear_algebra.hpp"

#include "TH/cpu/lapack.hpp"
#include "TH/cpu/solver.hpp"
#include "TH/exports/call.hpp"
#include "THLapack.h"

using namespace rk;
namespace lapack = cpu::lapack;

#define TH_GENERIC_FILE "TH/exports/linear_algebra.cpp"
#include "THGenerateFloatTypes.h"
#else

void THTensor_(gesv)(THTensor* rb, THTensor* ra, THTensor* b, THTensor* a) { call(tensor::gesv<Cpu>, rb, ra, b, a); }
void THTensor_(trtrs)(THTensor* rb, THTensor* ra, THTensor* b, THTensor* a, const char* uplo, const char* trans,
                      const char* diag) {
  call(tensor::trtrs<Cpu>, rb, ra, b, a, uplo, trans, diag);
}
void THTensor_(gels)(THTensor* rb, THTensor* ra, THTensor* b, THTensor* a) { call(tensor::gels<Cpu>, rb, ra, b, a); }
void THTensor_(getri)(THTensor* ra, THTensor* a) { call(tensor::inverse<Cpu>, ra, a); }
void THTensor_(btrifact)(THTensor* ra, THIntTensor* rpivots, THIntTensor* rinfo, int pivot, THTensor* a) {
  call(tensor::btrifact<Cpu>, ra, rpivots, rinfo, pivot, a);
}
void THTensor_(btrisolve)(THTensor* rb, THTensor* b, THTensor* atf, THIntTensor* pivots) {
  call(tensor::btrisolve<Cpu>, rb, b, atf, pivots);
}
void THTensor_(potrf)(THTensor* ra, THTensor* a, const char* uplo) { call(tensor::potrf<Cpu>, ra, a, uplo); }
void THTensor_(potrs)(THTensor* rb, THTensor* b, THTensor* a, const char* uplo) {
  call(tensor::potrs<Cpu>, rb, b, a, uplo);
}
void THTensor_(potri)(THTensor* ra, THTensor* a, const char* uplo) { call(tensor::potri<Cpu>, ra, a, uplo); }
void THTensor_(pstrf)(THTensor* ra, THIntTensor* rpiv, THTensor* a, const char* uplo, real tol) {
  call(tensor::pstrf<Cpu>, ra, rpiv, a, uplo, tol);
}
void THTensor_(qr)(THTensor* rq, THTensor* rr, THTensor* a) { call(tensor::qr<Cpu>, rq, rr, a); }
void THTensor_(geqrf)(THTensor* ra, THTensor* rtau, THTensor* a) { call(tensor::geqrf<Cpu>, ra, rtau, a); }
void THTensor_(orgqr)(THTensor* ra, THTensor* a, THTensor* tau) { call(tensor::orgqr<Cpu>, ra, a, tau); }
void THTensor_(ormqr)(THTensor* ra, THTensor* a, THTensor* tau, THTensor* c, const char* side, const char* trans) {
  call(tensor::ormqr<Cpu>, ra, a, tau, c, side, trans);
}
void THTensor_(syev)(THTensor* re, THTensor* rv, THTensor* a, const char* jobz, const char* uplo) {
  call(tensor::symeig<Cpu>, re, rv, a, jobz, uplo);
}
void THTensor_(geev)(THTensor* re, THTensor* rv, THTensor* a, const char* jobvr) {
  call(tensor::eig<Cpu>, re, rv, a, jobvr);
}
void THTensor_(gesvd)(THTensor* ru, THTensor* rs, THTensor* rv, THTensor* a, const char* jobu) {
  THTensor_(gesvd2)(ru, rs, rv, nullptr, a, jobu);
}
void THTensor_(gesvd2)(THTensor* ru, THTensor* rs, THTensor* rv, THTensor* ra, THTensor* a, const char* jobu) {
  call(tensor::svd<Cpu>, ru, rs, rv, ra, a, jobu);
}

void THLapack_(gesv)(int n, int nrhs, real* a, int lda, int* ipiv, real* b, int ldb, int* info) {
  lapack::gesv(typeOf<real>, n, nrhs, a, lda, ipiv, b, ldb, info);
}
void THLapack_(trtrs)(char uplo, char trans, char diag, int n, int nrhs, real* a, int lda, real* b, int ldb,
                      int* info) {
  lapack::trtrs(typeOf<real>, uplo, trans, diag, n, nrhs, a, lda, b, ldb, info);
}
void THLapack_(gels)(char trans, int m, int n, int nrhs, real* a, int lda, real* b, int ldb, real* work, int lwork,
                     int* info) {
  lapack::gels(typeOf<real>, trans, m, n, nrhs, a, lda, b, ldb, work, lwork, info);
}
void THLapack_(getrf)(int m, int n, real* a, int lda, int* ipiv, int* info) {
  lapack::getrf(typeOf<real>, m, n, a, lda, ipiv, info);
}
void THLapack_(getrs)(char trans, int n, int nrhs, real* a, int lda, int* ipiv, real* b, int ldb, int* info) {
  lapack::getrs(typeOf<real>, trans, n, nrhs, a, lda, ipiv, b, ldb, info);
}
void THLapack_(getri)(int n, real* a, int lda, int* ipiv, real* work, int lwork, int* info) {
  lapack::getri(typeOf<real>, n, a, lda, ipiv, work, lwork, info);
}
void THLapack_(potrf)(char uplo, int n, real* a, int lda, int* info) {
  lapack::potrf(typeOf<real>, uplo, n, a, lda, info);
}
void THLapack_(potri)(char uplo, int n, real* a, int lda, int* info) {
  lapack::potri(typeOf<real>, uplo, n, a, lda, info);
}
void THLapack_(potrs)(char uplo, int n, int nrhs, real* a, int lda, real* b, int ldb, int* info) {
  lapack::potrs(typeOf<real>, uplo, n, nrhs, a, lda, b, ldb, info);
}
void THLapack_(pstrf)(char uplo, int n, real* a, int lda, int* piv, int* rank, real tol, real* work, int* info) {
  lapack::pstrf(typeOf<real>, uplo, n, a, lda, piv, rank, tol, work, info);
}
void THLapack_(geqrf)(int m, int n, real* a, int lda, real* tau, real* work, int lwork, int* info) {
  lapack::geqrf(typeOf<real>, m, n, a, lda, tau, work, lwork, info);
}
void THLapack_(orgqr)(int m, int n, int k, real* a, int lda, real* tau, real* work, int lwork, int* info) {
  lapack::orgqr(typeOf<real>, m, n, k, a, lda, tau, work, lwork, info);
}
void THLapack_(ormqr)(char side, char trans, int m, int n, int k, real* a, int lda, real* tau, real* c, int ldc,
                      real* work, int lwork, int* info) {
  lapack::ormqr(typeOf<real>, side, trans, m, n, k, a, lda, tau, c, ldc, work, lwork, info);
}
void THLapack_(syev)(char jobz, char uplo, int n, real* a, int lda, real* w, real* work, int lwork, int* info) {
  lapack::syev(typeOf<real>, jobz, uplo, n, a, lda, w, work, lwork, info);
}
void THLapack_(geev)(char jobvl, char jobvr, int n, real* a, int lda, real* wr, real* wi, real* vl, int ldvl, real* vr,
                     int ldvr, real* work, int lwork, int* info) {
  lapack::geev(typeOf<real>, jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr, work, lwork, info);
}
void THLapack_(gesvd)(char jobu, char jobvt, int m, int n, real* a, int lda, real* s, real* u, int ldu, real* vt,
                      int ldvt, real* work, int lwork, int* info) {
  lapack::gesvd(typeOf<real>, jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, info);
}

#endif
