// A THCDeviceTensor from a THC tensor: toDeviceTensor<float, 4>(state, tensor).
#ifndef THC_DEVICE_TENSOR_UTILS_INC
#define THC_DEVICE_TENSOR_UTILS_INC

#include "THCDeviceTensor.cuh"
#include "THCTensorTypeUtils.cuh"

// A tensor of fewer dimensions gets leading ones of size one, and one of more has its leading ones joined.
template <class T, int Dim, class IndexT = int, template <class> class PtrTraits = DefaultPtrTraits, class Tensor>
THCDeviceTensor<T, Dim, IndexT, PtrTraits> toDeviceTensorCast(THCState* state, Tensor* tensor) {
  thc::expect(tensor->nDimension > 0, "an empty tensor cannot be a device tensor");
  const int surplus = tensor->nDimension - Dim;
  long count = 1;
  long reach = 0;
  IndexT sizes[Dim];
  IndexT strides[Dim];
  for (int d = 0; d < Dim; ++d) sizes[d] = strides[d] = 1;
  for (int own = tensor->nDimension - 1; own >= 0; --own) {
    const int d = THMax(own - surplus, 0);
    const long size = tensor->size[own];
    if (sizes[d] == 1) strides[d] = IndexT(tensor->stride[own]);
    thc::expect(size == 1 || tensor->stride[own] == long(strides[d]) * long(sizes[d]),
                "the strides do not allow these dimensions to be joined");
    sizes[d] *= IndexT(size);
    count *= size;
    reach += (size - 1) * tensor->stride[own];
  }
  for (int d = -surplus - 1; d >= 0 && d + 1 < Dim; --d) strides[d] = sizes[d + 1] * strides[d + 1];
  const unsigned long largest = (std::numeric_limits<IndexT>::max)();
  thc::expect(static_cast<unsigned long>(THMax(count, reach)) <= largest, "the tensor is too large for the index type");
  return {TensorUtils<Tensor>::getData(state, tensor), sizes, strides};
}

template <class T, int Dim, class IndexT = int, template <class> class PtrTraits = DefaultPtrTraits, class Tensor>
THCDeviceTensor<T, Dim, IndexT, PtrTraits> toDeviceTensor(THCState* state, Tensor* tensor) {
  if (tensor->nDimension != Dim) THError("expected a tensor of %d dimensions, not %d", Dim, tensor->nDimension);
  return toDeviceTensorCast<T, Dim, IndexT, PtrTraits>(state, tensor);
}

#endif
