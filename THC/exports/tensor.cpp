#ifndef THC_GENERIC_FILE
#include <cstdarg>

#include "TH/exports/structure.hpp"
#include "THC/exports/at_home.hpp"
#include "THC/runtime/transfer.hpp"

using namespace rk;
using namespace rk::structure;
using cuda::atHome;

namespace {

using D = Cuda;

// The copy is on the current device, wherever the source is.
void cloneHere(AnyTensor<Cuda> self, AnyTensor<Cuda> source) {
  self.resize(source.shape());
  cuda::transfer(self, source);
}

bool areReachable(THCState* state, unsigned count, va_list tensors) {
  return guard([&] {
    for (unsigned i = 0; i < count; ++i) {
      const auto* tensor = va_arg(tensors, const RawTensor*);
      if (tensor && !cuda::isReachable({state}, tensor->storage)) return false;
    }
    return true;
  });
}

cudaChannelFormatDesc channelsOf(ElementType type) {
  const int bits = int(8 * sizeOf(type));
  if (bits > 32) return {32, 32, 0, 0, cudaChannelFormatKindSigned};  // fetched as an int2
  if (computeType(type) == ElementType::Float) return {bits, 0, 0, 0, cudaChannelFormatKindFloat};
  return {bits, 0, 0, 0, type == ElementType::Byte ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindSigned};
}

cudaTextureObject_t textureOf(AnyTensor<Cuda> self) {
  requireArg(!self.isEmpty() && self.isContiguous(), 1, "a texture needs a contiguous tensor that is not empty");
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {self.operand().data, channelsOf(self.type), size_t(self.count() * sizeOf(self.type))};
  const cudaTextureDesc sampling{};
  cudaTextureObject_t texture = 0;
  cuda::check(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

}  // namespace

#define RK_DEVICE \
  Cuda { state }
#define RK_TENSOR THCTensor
#define RK_STORAGE THCStorage
#define RK_DEFINE(name, ...) THCTensor_(name)([[maybe_unused]] THCState * state __VA_OPT__(, ) __VA_ARGS__)
#define RK_OWN(name, ...) THCTensor_(name)(state, __VA_ARGS__)
#define RK_CALL(...) callAnywhere(state, __VA_ARGS__)
#define RK_LIST(...) tensorList(state, __VA_ARGS__)

#define THC_GENERIC_FILE "THC/exports/tensor.cpp"
#include "THCGenerateAllTypes.h"
#else

#include "TH/exports/generic_structure.hpp"

THCTensor* THCTensor_(newClone)(THCState* state, THCTensor* source) {
  return callAnywhere(state, create<Cuda, RK_REAL, cloneHere>, source);
}
THCTensor* THCTensor_(newContiguous)(THCState* state, THCTensor* source) {
  if (!THCTensor_(isContiguous)(state, source)) return THCTensor_(newClone)(state, source);
  retainRaw(source);
  return source;
}

THCDescBuff THCTensor_(sizeDesc)(THCState*, const THCTensor* self) {
  return std::bit_cast<THCDescBuff>(_THSizeDesc(self->size, self->nDimension));
}
cudaTextureObject_t THCTensor_(getTextureObject)(THCState* state, THCTensor* self) {
  return call(state, textureOf, self);
}

int THCTensor_(getDevice)(THCState*, const THCTensor* self) { return self->storage ? self->storage->device : -1; }
int THCTensor_(checkGPU)(THCState* state, unsigned count, ...) {
  va_list tensors;
  va_start(tensors, count);
  const bool reachable = areReachable(state, count, tensors);
  va_end(tensors);
  return reachable;
}

#endif
