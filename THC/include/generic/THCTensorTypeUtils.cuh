// TensorUtils for one type. Each member passes its arguments to a C function.
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorTypeUtils.cuh"
#else

#define THC_FORWARD(member, function)                                                          \
  template <class... Arguments>                                                                \
  static auto member(Arguments... arguments) -> decltype(THCTensor_(function)(arguments...)) { \
    return THCTensor_(function)(arguments...);                                                 \
  }

template <>
struct TensorUtils<THCTensor> : thc::Layouts<THCTensor> {
  typedef real DataType;
  typedef accreal AccDataType;

  THC_FORWARD(newTensor, new)
  THC_FORWARD(newContiguous, newContiguous)
  THC_FORWARD(newSizeOf, newSizeOf)
  THC_FORWARD(retain, retain)
  THC_FORWARD(free, free)
  THC_FORWARD(freeCopyTo, freeCopyTo)
  THC_FORWARD(resizeAs, resizeAs)
  THC_FORWARD(squeeze1d, squeeze1d)
  THC_FORWARD(getData, data)
  THC_FORWARD(getNumElements, nElement)
  THC_FORWARD(getSize, size)
  THC_FORWARD(getStride, stride)
  THC_FORWARD(isContiguous, isContiguous)
  THC_FORWARD(copyIgnoringOverlaps, copyIgnoringOverlaps)

  // Written out, since callers pass NULL for the strides.
  static void resize(THCState* state, THCTensor* tensor, THLongStorage* sizes, THLongStorage* strides) {
    THCTensor_(resize)(state, tensor, sizes, strides);
  }
  static bool allContiguous(THCState* state, THCTensor** tensors, int count) {
    return std::all_of(tensors, tensors + count, [&](THCTensor* tensor) { return isContiguous(state, tensor) != 0; });
  }
};

#undef THC_FORWARD

#endif
