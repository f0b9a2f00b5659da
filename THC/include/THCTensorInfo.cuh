// A tensor's layout by value, as a kernel's argument, with the number of dimensions as data.
#ifndef THC_TENSOR_INFO_INC
#define THC_TENSOR_INFO_INC

#include <assert.h>

#include "THCDeviceUtils.cuh"
#include "THCTensor.h"

#define MAX_CUTORCH_DIMS 25
#define CUTORCH_DIM_WARNING "tensor too large or too many (>25) dimensions"

template <class T, class IndexType>
struct TensorInfo {
  T* data;
  IndexType sizes[MAX_CUTORCH_DIMS];
  IndexType strides[MAX_CUTORCH_DIMS];
  int dims;

  template <class Given>
  TensorInfo(T* first, int rank, const Given* givenSizes, const Given* givenStrides)
      : data(first), sizes(), strides(), dims(0) {
    THArgCheck(rank <= MAX_CUTORCH_DIMS, 2, CUTORCH_DIM_WARNING);
    while (dims < rank && dims < MAX_CUTORCH_DIMS) append(givenSizes[dims], givenStrides[dims]);
  }

  // True only once the dimensions have been collapsed.
  THC_HOST_DEVICE bool isContiguous() const { return dims == 1 && strides[0] == 1; }

  // Keeps the first slice along a dimension.
  void reduceDim(int dim) { sizes[dim] = 1; }

  // Visits the same elements in the same order with as few dimensions as possible. `kept` is left as it is, and
  // its new number is returned.
  int collapseDims(int kept = -1) {
    const int rank = dims;
    int keptAt = -1;
    dims = 0;
    for (int d = 0; d < rank; ++d) {
      if (d == kept) keptAt = dims;
      if (d != kept && sizes[d] == 1) continue;
      const bool continuesLast = d != kept && dims - 1 > keptAt && strides[dims - 1] == sizes[d] * strides[d];
      const IndexType outer = continuesLast ? sizes[--dims] : 1;
      append(outer * sizes[d], strides[d]);
    }
    if (dims == 0 && rank > 0) append(1, 1);
    return keptAt;
  }

 private:
  void append(IndexType size, IndexType stride) {
    sizes[dims] = size;
    strides[dims++] = stride;
  }
};

// The offset of an element, given its place in row-major order. Dims is the number of dimensions, or -1 if that is
// known only at run time, or -2 for a contiguous tensor.
template <class T, class IndexType, int Dims>
struct IndexToOffset {
  static THC_HOST_DEVICE IndexType get(IndexType place, const TensorInfo<T, IndexType>& info) {
    if (Dims == -2) return place;
    IndexType offset = 0;
    for (int d = (Dims < 0 ? info.dims : Dims) - 1; d > 0; --d) {
      offset += place % info.sizes[d] * info.strides[d];
      place /= info.sizes[d];
    }
    return offset + place * info.strides[0];
  }
};

#endif
