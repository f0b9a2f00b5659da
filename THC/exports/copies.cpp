// Copies of tensors and storages, for every pair of types, on the host and on any device.
#ifndef THC_GENERIC_FILE
#include "THC/exports/call.hpp"
#include "THC/runtime/transfer.hpp"

using namespace rk;

namespace {

// A handle that may be null. The pairs of types are too many to compile call() for each.
template <class Struct>
auto handleOf(THCState* state, Struct* object) {
  if constexpr (requires { object->nDimension; }) {
    using StorageStruct = std::remove_pointer_t<decltype(object->storage)>;
    const auto typed = detail::handleOf<Tensor, StorageStruct>(Cuda{state}, reinterpret_cast<RawTensor*>(object));
    return AnyTensor<decltype(typed.device)>(typed);
  } else {
    const auto typed = detail::handleOf<Storage, Struct>(Cuda{state}, reinterpret_cast<RawStorage*>(object));
    return AnyStorage<decltype(typed.device)>(typed);
  }
}

template <template <class> class Handle, class To, class From>
[[gnu::noinline]] void transfer(Handle<To> result, Handle<From> source) {
  guard([&] {
    requireArg(result.raw != nullptr, 1, "must not be null");
    requireArg(source.raw != nullptr, 2, "must not be null");
    cuda::transfer(cuda::Elements<To>(result), cuda::Elements<From>(source));
  });
}

void convertArray(Cuda device, void* result, ElementType to, const void* source, ElementType from, Index count) {
  require(count >= 0 && (count == 0 || (result && source)), "invalid array of {} elements", count);
  copy(View<Cuda>(device, to, result, {count}), View<Cuda>(device, from, source, {count}));
}

}  // namespace

half THC_float2half(float value) { return std::bit_cast<half>(floatToHalf(value)); }
float THC_half2float(half value) { return halfToFloat(std::bit_cast<Half>(value)); }
void THCFloat2Half(THCState* state, half* result, float* source, ptrdiff_t count) {
  call(state, convertArray, result, ElementType::Half, source, ElementType::Float, count);
}
void THCHalf2Float(THCState* state, float* result, half* source, ptrdiff_t count) {
  call(state, convertArray, result, ElementType::Float, source, ElementType::Half, count);
}

#define RK_EXPORT_COPY(name, Result, Source) \
  void name(THCState* state, Result* self, Source* source) { transfer(handleOf(state, self), handleOf(state, source)); }

// `Kind` is Tensor or Storage, and `CudaOther` is how the device's structs name the type `Other`.
#define RK_EXPORT_COPIES_WITH(Kind, Other, CudaOther)                           \
  RK_EXPORT_COPY(THC##Kind##_(copy##Other), THC##Kind, TH##Other##Kind)         \
  RK_EXPORT_COPY(THC##Kind##_(copyCuda##Other), THC##Kind, TH##CudaOther##Kind) \
  RK_EXPORT_COPY(TH_CONCAT_2(TH##Other##Kind##_copyCuda, Real), TH##Other##Kind, THC##Kind)

#define RK_EXPORT_COPIES(Kind)                                 \
  RK_EXPORT_COPY(THC##Kind##_(copy), THC##Kind, THC##Kind)     \
  RK_EXPORT_COPY(THC##Kind##_(copyCuda), THC##Kind, THC##Kind) \
  RK_EXPORT_COPY(THC##Kind##_(copyCPU), THC##Kind, TH##Kind)   \
  RK_EXPORT_COPY(TH##Kind##_(copyCuda), TH##Kind, THC##Kind)   \
  RK_EXPORT_COPIES_WITH(Kind, Byte, CudaByte)                  \
  RK_EXPORT_COPIES_WITH(Kind, Char, CudaChar)                  \
  RK_EXPORT_COPIES_WITH(Kind, Short, CudaShort)                \
  RK_EXPORT_COPIES_WITH(Kind, Int, CudaInt)                    \
  RK_EXPORT_COPIES_WITH(Kind, Long, CudaLong)                  \
  RK_EXPORT_COPIES_WITH(Kind, Float, Cuda)                     \
  RK_EXPORT_COPIES_WITH(Kind, Double, CudaDouble)              \
  RK_EXPORT_COPIES_WITH(Kind, Half, CudaHalf)

#define THC_GENERIC_FILE "THC/exports/copies.cpp"
#include "THCGenerateAllTypes.h"
#else

RK_EXPORT_COPIES(Storage)
RK_EXPORT_COPIES(Tensor)
RK_EXPORT_COPY(THCTensor_(copyIgnoringOverlaps), THCTensor, THCTensor)

void THCTensor_(copyAsyncCPU)(THCState* state, THCTensor* self, THTensor* source) {
  callAnywhere(state, cuda::startUpload, self, source);
}
void THTensor_(copyAsyncCuda)(THCState* state, THTensor* self, THCTensor* source) {
  callAnywhere(state, cuda::startDownload, self, source);
}

#endif
