/* Unchecked access to one element of a tensor of any type. */
#ifndef TH_TENSOR_MACROS_INC
#define TH_TENSOR_MACROS_INC

#define TH_TENSOR_AT(t, offset) ((t)->storage->data[(t)->storageOffset + (offset)])

#define THTensor_fastGet1d(t, i) TH_TENSOR_AT(t, (t)->stride[0] * (i))
#define THTensor_fastGet2d(t, i, j) TH_TENSOR_AT(t, (t)->stride[0] * (i) + (t)->stride[1] * (j))
#define THTensor_fastGet3d(t, i, j, k) \
  TH_TENSOR_AT(t, (t)->stride[0] * (i) + (t)->stride[1] * (j) + (t)->stride[2] * (k))
#define THTensor_fastGet4d(t, i, j, k, l) \
  TH_TENSOR_AT(t, (t)->stride[0] * (i) + (t)->stride[1] * (j) + (t)->stride[2] * (k) + (t)->stride[3] * (l))

#define THTensor_fastSet1d(t, i, value) (THTensor_fastGet1d(t, i) = (value))
#define THTensor_fastSet2d(t, i, j, value) (THTensor_fastGet2d(t, i, j) = (value))
#define THTensor_fastSet3d(t, i, j, k, value) (THTensor_fastGet3d(t, i, j, k) = (value))
#define THTensor_fastSet4d(t, i, j, k, l, value) (THTensor_fastGet4d(t, i, j, k, l) = (value))

#endif
