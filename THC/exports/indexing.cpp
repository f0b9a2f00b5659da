#ifndef THC_GENERIC_FILE
#include "generic/tensor/indexing.hpp"

#include "THC/exports/forms.hpp"
#include "generic/tensor/masking.hpp"
#include "generic/tensor/offsets.hpp"

using namespace rk;
using cuda::Any;
using S = THCState;

namespace {

using Host = AnyTensor<Cpu>;
using Indices = cuda::Uploaded<long>;
using Mask = cuda::Uploaded<unsigned char>;

void selectByHost(Any r, Any x, int dim, Host index) { tensor::indexSelect<Cuda>(r, x, dim, Indices(r.device, index)); }

template <bool adds>
void updateByHost(Any r, int dim, Host index, Any x) {
  tensor::indexUpdate<adds, Cuda>(r, dim, Indices(r.device, index), x);
}

template <class T>
void fillByHost(Tensor<Cuda, T> r, int dim, Host index, T value) {
  tensor::indexFill<Cuda>(r, dim, Indices(r.device, index), value);
}

template <class C>
void fillUnderHost(Any r, Host mask, C value) {
  tensor::maskedFill<C, Cuda>(r, Mask(r.device, mask), value);
}

void copyUnderHost(Any r, Host mask, Any x) { tensor::maskedCopy<Cuda>(r, Mask(r.device, mask), x); }
void selectUnderHost(Any r, Any x, Host mask) { tensor::maskedSelect<Cuda>(r, x, Mask(r.device, mask)); }

// There is a tensor of indices, or null, for each dimension.
void findOffsets(Any result, Any indexed, Index base, THCudaLongTensor*& first) {
  std::optional<Any> indexers[maxRank];
  for (int d = 0; d < indexed.rank(); ++d) {
    auto* raw = reinterpret_cast<RawTensor*>((&first)[d]);
    if (!raw) continue;
    requireReachable(result.device, raw->storage);
    indexers[d] = Any{result.device, raw, ElementType::Long};
  }
  tensor::indexedOffsets<Cuda>(result, indexed, base, indexers);
}

}  // namespace

int THCudaByteTensor_logicalall(S* s, THCudaByteTensor* x) { return call(s, tensor::allSet<Cuda>, x); }
int THCudaByteTensor_logicalany(S* s, THCudaByteTensor* x) { return call(s, tensor::anySet<Cuda>, x); }

// Declares the function that takes its indices from the device, and the one that takes them from the host.
#define RK_SLICES(name, adds)                                                                      \
  void THCTensor_(name)(S * s, THCTensor * r, int dim, THCudaLongTensor* index, THCTensor* x) {    \
    call(s, tensor::indexUpdate<adds, Cuda>, r, dim, index, x);                                    \
  }                                                                                                \
  void THCTensor_(name##_long)(S * s, THCTensor * r, int dim, THLongTensor* index, THCTensor* x) { \
    call(s, updateByHost<adds>, r, dim, index, x);                                                 \
  }

#define THC_GENERIC_FILE "THC/exports/indexing.cpp"
#include "THCGenerateAllTypes.h"
#else

RK_SLICES(indexCopy, false)
RK_SLICES(indexAdd, true)

void THCTensor_(indexSelect)(S* s, THCTensor* r, THCTensor* x, int dim, THCudaLongTensor* index) {
  call(s, tensor::indexSelect<Cuda>, r, x, dim, index);
}
void THCTensor_(indexSelect_long)(S* s, THCTensor* r, THCTensor* x, int dim, THLongTensor* index) {
  call(s, selectByHost, r, x, dim, index);
}
void THCTensor_(indexFill)(S* s, THCTensor* r, int dim, THCudaLongTensor* index, real value) {
  call(s, tensor::indexFill<Cuda, RK_REAL>, r, dim, index, value);
}
void THCTensor_(indexFill_long)(S* s, THCTensor* r, int dim, THLongTensor* index, real value) {
  call(s, fillByHost<RK_REAL>, r, dim, index, value);
}
void THCTensor_(calculateAdvancedIndexingOffsets)(S* s, THCudaLongTensor* r, THCTensor* indexed, ptrdiff_t base,
                                                  THCudaLongTensor** indexers) {
  call(s, findOffsets, r, indexed, base, indexers);
}

void THCTensor_(gather)(S* s, THCTensor* r, THCTensor* x, int dim, THCudaLongTensor* index) {
  call(s, tensor::gatherElements<Cuda>, r, x, dim, index);
}
void THCTensor_(scatter)(S* s, THCTensor* r, int dim, THCudaLongTensor* index, THCTensor* x) {
  call(s, tensor::scatterElements<false, Cuda>, r, dim, index, x);
}
void THCTensor_(scatterAdd)(S* s, THCTensor* r, int dim, THCudaLongTensor* index, THCTensor* x) {
  call(s, tensor::scatterElements<true, Cuda>, r, dim, index, x);
}
void THCTensor_(scatterFill)(S* s, THCTensor* r, int dim, THCudaLongTensor* index, real value) {
  call(s, tensor::scatterFill<Cuda, RK_REAL>, r, dim, index, value);
}

void THCTensor_(maskedFill)(S* s, THCTensor* r, THCudaByteTensor* mask, real value) {
  call(s, tensor::maskedFill<Compute<RK_REAL>, Cuda>, r, mask, value);
}
void THCTensor_(maskedFillByte)(S* s, THCTensor* r, THByteTensor* mask, real value) {
  call(s, fillUnderHost<Compute<RK_REAL>>, r, mask, value);
}
void THCTensor_(maskedCopy)(S* s, THCTensor* r, THCudaByteTensor* mask, THCTensor* x) {
  call(s, tensor::maskedCopy<Cuda>, r, mask, x);
}
void THCTensor_(maskedCopyByte)(S* s, THCTensor* r, THByteTensor* mask, THCTensor* x) {
  call(s, copyUnderHost, r, mask, x);
}
void THCTensor_(maskedSelect)(S* s, THCTensor* r, THCTensor* x, THCudaByteTensor* mask) {
  call(s, tensor::maskedSelect<Cuda>, r, x, mask);
}
void THCTensor_(maskedSelectByte)(S* s, THCTensor* r, THCTensor* x, THByteTensor* mask) {
  call(s, selectUnderHost, r, x, mask);
}
void THCTensor_(nonzero)(S* s, THCudaLongTensor* r, THCTensor* x) {
  call(s, cuda::fromOne<tensor::nonzero<Compute<RK_REAL>, Cuda>, 0>, r, x);
}

#endif
