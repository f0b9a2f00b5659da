// THC's tensor functions by the type of the tensor, for templates.
#ifndef THC_TENSOR_TYPE_UTILS_INC
#define THC_TENSOR_TYPE_UTILS_INC

#include <algorithm>
#include <utility>
#include <vector>

#include "THCNumerics.cuh"
#include "THCTensorCopy.h"
#include "THCTensorInfo.cuh"

template <class A, class B>
struct SameType {
  static const bool same = std::is_same<A, B>::value;
};

template <class A, class B>
bool isSameType() {
  return SameType<A, B>::same;
}

namespace thc {

// The part of TensorUtils that only reads the struct.
template <class Tensor>
struct Layouts {
  static int getDims(THCState*, Tensor* tensor) { return tensor->nDimension; }
  static int getDevice(THCState*, Tensor* tensor) { return tensor->storage ? tensor->storage->device : -1; }

  static bool allSameDevice(THCState* state, Tensor** tensors, int count) {
    return std::all_of(tensors, tensors + count,
                       [&](Tensor* tensor) { return getDevice(state, tensor) == getDevice(state, tensors[0]); });
  }

  // Whether two places in the tensor may be the same element. It errs towards yes.
  static bool overlappingIndices(THCState*, Tensor* tensor) {
    std::vector<std::pair<long, long>> byStride;
    for (int d = 0; d < tensor->nDimension; ++d) byStride.emplace_back(tensor->stride[d], tensor->size[d]);
    std::sort(byStride.begin(), byStride.end());
    long reach = 0;
    for (const auto& dim : byStride) {
      if (dim.second > 1 && dim.first <= reach) return true;
      reach += dim.first * (dim.second - 1);
    }
    return false;
  }

  // Whether both the number of elements and every offset fit in an int.
  static bool canUse32BitIndexMath(THCState*, Tensor* tensor) {
    long count = 1;
    long reach = 0;
    for (int d = 0; d < tensor->nDimension; ++d) {
      count *= tensor->size[d];
      reach += tensor->stride[d] * (tensor->size[d] - 1);
    }
    return count < INT_MAX && reach < INT_MAX;
  }

  static bool all32BitIndexable(THCState* state, Tensor** tensors, int count) {
    return std::all_of(tensors, tensors + count, [&](Tensor* tensor) { return canUse32BitIndexMath(state, tensor); });
  }
};

}  // namespace thc

template <class Tensor>
struct TensorUtils {};

#include "generic/THCTensorTypeUtils.cuh"
#include "THCGenerateAllTypes.h"

template <class Tensor, class IndexType>
TensorInfo<typename TensorUtils<Tensor>::DataType, IndexType> getTensorInfo(THCState* state, Tensor* tensor) {
  return {TensorUtils<Tensor>::getData(state, tensor), tensor->nDimension, tensor->size, tensor->stride};
}

#endif
