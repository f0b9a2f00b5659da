#ifndef TH_GENERIC_FILE
#include <cstdio>

#include "TH/exports/call.hpp"
#include "TH/exports/structure.hpp"

using namespace rk;
using namespace rk::structure;

namespace {

using D = Cpu;

template <auto frontEnd>
constexpr auto atHome = frontEnd;

THDescBuff describe(const char* type, const THDescBuff& sizes) {
  THDescBuff text;
  std::snprintf(text.str, sizeof text.str, "torch.%.6sTensor of size %.36s", type, sizes.str);
  return text;
}

}  // namespace

#define RK_DEVICE \
  Cpu {}
#define RK_TENSOR THTensor
#define RK_STORAGE THStorage
#define RK_DEFINE(name, ...) THTensor_(name)(__VA_ARGS__)
#define RK_OWN RK_DEFINE
#define RK_CALL call
#define RK_LIST tensorList

#define RK_STRING(name) TH_CONCAT_STRING_2(name, )
#define TH_GENERIC_FILE "TH/exports/tensor.cpp"
#include "THGenerateEveryType.h"
#else

#include "TH/exports/generic_structure.hpp"

THDescBuff THTensor_(sizeDesc)(const THTensor* self) {
  return THTensor_(isPresent)(self) ? _THSizeDesc(self->size, self->nDimension) : THDescBuff{};
}
THDescBuff THTensor_(desc)(const THTensor* self) { return describe(RK_STRING(Real), THTensor_(sizeDesc)(self)); }
THTensor* THTensor_(newClone)(THTensor* source) { return call(create<Cpu, real, tensor::clone<Cpu>>, source); }
THTensor* THTensor_(newContiguous)(THTensor* source) { return call(tensor::contiguous<Cpu, real>, source); }

#define RK_EXPORT_COPY(name, Source) \
  void THTensor_(name)(THTensor * self, Source * source) { call(tensor::copy<Cpu>, self, source); }
RK_EXPORT_COPY(copy, THTensor)
RK_EXPORT_COPY(copyByte, THByteTensor)
RK_EXPORT_COPY(copyChar, THCharTensor)
RK_EXPORT_COPY(copyShort, THShortTensor)
RK_EXPORT_COPY(copyInt, THIntTensor)
RK_EXPORT_COPY(copyLong, THLongTensor)
RK_EXPORT_COPY(copyFloat, THFloatTensor)
RK_EXPORT_COPY(copyDouble, THDoubleTensor)
RK_EXPORT_COPY(copyHalf, THHalfTensor)
#undef RK_EXPORT_COPY

#endif
