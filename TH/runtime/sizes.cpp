// The C API for shapes given as plain arrays.
#include <algorithm>

#include "THSize.h"
#include "THStorage.h"
#include "TH/cpu/device.hpp"
#include "TH/exports/guard.hpp"
#include "generic/core/heap.hpp"
#include "generic/core/layout.hpp"

using namespace rk;

namespace {

Sizes listOf(const long* values, long count) { return {values, size_t(std::max(count, 0L))}; }

THLongStorage* assign(THLongStorage* storage, const Dims& values) {
  requireArg(storage, 1, "must not be null");
  if (storage->size != values.rank()) {
    resizeStorage(Cpu{}, reinterpret_cast<RawStorage*>(storage), ElementType::Long, values.rank());
  }
  std::copy(values.begin(), values.end(), storage->data);
  return storage;
}

long* allocatedCopy(const Dims& values) {
  auto* copy = static_cast<long*>(heap::allocate(values.rank() * sizeof(long)));
  std::copy(values.begin(), values.end(), copy);
  return copy;
}

// Shapes that do not fit each other are an answer, given in the caller's buffer; a bad argument is still raised.
template <class Body>
int tryShapes(char* buffer, int capacity, const Body& body) {
  return guard([&] {
    try {
      body();
      return 0;
    } catch (const Error& error) {
      if (error.argument) throw;
      std::snprintf(buffer, std::max(capacity, 0), "%s", error.message.c_str());
      return -1;
    }
  });
}

}  // namespace

int THSize_isSameSizeAs(const long* sizeA, long dimsA, const long* sizeB, long dimsB) {
  return sameSizes(listOf(sizeA, dimsA), listOf(sizeB, dimsB));
}

ptrdiff_t THSize_nElement(long dims, long* size) { return elementCount(listOf(size, dims)); }

THDescBuff _THSizeDesc(const long* size, const long ndim) {
  THDescBuff description{};
  constexpr size_t longest = sizeof description.str - 1;
  std::string text = shapeText(listOf(size, ndim));
  if (text.size() > longest) text.replace(longest - 4, std::string::npos, "...]");
  text.copy(description.str, longest);
  return description;
}

THDescBuff THLongStorage_sizeDesc(const THLongStorage* size) { return _THSizeDesc(size->data, size->size); }

THLongStorage* THLongStorage_newInferSize(THLongStorage* size, ptrdiff_t nElement) {
  return guard([&] {
    const Dims shape = inferredShape(listOf(size->data, size->size), nElement);
    return assign(reinterpret_cast<THLongStorage*>(newStorage(Cpu{}, ElementType::Long, shape.rank())), shape);
  });
}

int THLongStorage_inferSizeN(THLongStorage* output, int n, long** sizes, long* dims, char* error_buffer,
                             int buffer_len) {
  return tryShapes(error_buffer, buffer_len, [&] {
    requireArg(n > 0, 2, "n must be greater than 0");
    requireArg(sizes && dims, 3, "the sizes must not be null");
    Dims common;
    for (int i = 0; i < n; ++i) {
      requireArg(sizes[i] && dims[i] > 0, 3, "Can't expand empty tensor {}", i);
      common = broadcastShape(common, listOf(sizes[i], dims[i]));
    }
    assign(output, common);
  });
}

int THLongStorage_inferSize2(THLongStorage* output, long* sizesA, long dimsA, long* sizesB, long dimsB,
                             char* error_buffer, int buffer_len) {
  long* sizes[] = {sizesA, sizesB};
  long dims[] = {dimsA, dimsB};
  return THLongStorage_inferSizeN(output, 2, sizes, dims, error_buffer, buffer_len);
}

int THLongStorage_inferExpandGeometry(long* tensorSizes, long* tensorStrides, long tensorDim, THLongStorage* sizes,
                                      long** expandedSizes, long** expandedStrides, char* error_buffer,
                                      int buffer_len) {
  return tryShapes(error_buffer, buffer_len, [&] {
    Layout layout;
    layout.shape = listOf(tensorSizes, tensorDim);
    layout.strides = listOf(tensorStrides, tensorDim);
    Dims target = listOf(sizes->data, sizes->size);
    for (int d = 0, own = layout.rank() - target.rank(); d < target.rank(); ++d, ++own) {
      if (target[d] == -1 && own >= 0) target[d] = layout.size(own);
      require(target[d] > 0, "the expanded size {} isn't allowed at dimension {}", target[d], d);
    }
    layout.expandInPlace(target);
    *expandedSizes = allocatedCopy(layout.shape);
    *expandedStrides = allocatedCopy(layout.strides);
  });
}
