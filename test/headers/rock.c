/* What a rock does with the public headers. It must compile without a warning, as C99 and as C++. */
#ifndef TH_GENERIC_FILE

#include <THNN.h>
#include <THFilePrivate.h>
#include <THMath.h>
#include <luaT.h>

#define ASSERT_LAYOUT(name, claim) typedef char name[(claim) ? 1 : -1]
ASSERT_LAYOUT(generatorSize, sizeof(THGenerator) == 5048);
ASSERT_LAYOUT(halfSize, sizeof(THHalf) == 2);
ASSERT_LAYOUT(tensorLayout, sizeof(THFloatTensor) == 48 && offsetof(THFloatTensor, storageOffset) == 32);
ASSERT_LAYOUT(storageLayout, sizeof(THHalfStorage) == 48 && offsetof(THHalfStorage, allocator) == 24);
ASSERT_LAYOUT(fileLayout, sizeof(THFile) == 32 && offsetof(struct THFileVTable, writeByte) == 80);

#define rock_(NAME) TH_CONCAT_3(rock_, Real, NAME)
#define TH_GENERIC_FILE "test/headers/rock.c"
#include <THGenerateEveryType.h>

#if defined(TH_GENERIC_FILE) || defined(real) || defined(Real) || defined(TH_REAL_IS_HALF)
#error "the generator left its macros defined"
#endif

#else

accreal rock_(run)(lua_State* L, THTensor* x, THTensor* y, THLongTensor* index, int info) {
  THTensor* z = (THTensor*)luaT_checkudata(L, 1, TH_CONCAT_STRING_3(torch., Real, Tensor));
  const real largest = THInf;
  accreal total = 0;

  THArgCheck(x->nDimension == 2, 1, "a matrix is expected");
  THArgCheckWithCleanup(y->nDimension == 2, THCleanup(THTensor_(free)(z);), 2, "%d dimensions", y->nDimension);
  THAssert(index);
  THAssertMsg(z, "no tensor");
  THLapackCheck("%s failed at %d", "potrf", info);
  THLapackCheckWithCleanup("%s failed at %d of %d", THCleanup(THTensor_(free)(z);), "potrf", info, 2);

  TH_TENSOR_APPLY(real, x, total += TH_CONVERT_REAL_TO_ACCREAL(*x_data););
  TH_TENSOR_APPLY2(real, x, real, y, *x_data = *y_data;);
  TH_TENSOR_APPLY3_D(real, x, real, y, long, index, 1, *index_data = *x_dimOffset;);
  TH_TENSOR_DIM_APPLY(real, x, 0, x_data[x_stride * (x_size - 1)] = largest;);
  TH_TENSOR_DIM_APPLY3(real, x, real, y, long, index, 1, *x_data = y_data[*index_data];);
  THTensor_fastSet2d(x, 0, 1, TH_CONVERT_ACCREAL_TO_REAL(total));
  THTensor_(bitand)(x, y, TH_STORAGE_GET(x->storage, 0));

#ifdef TH_REAL_IS_FLOATING
  THVector_(sigmoid)(THTensor_(data)(x), THTensor_(data)(y), 1);
  THNN_resizeAs_indices(x, index);
  THNN_(Tanh_updateOutput)(NULL, x, y);
  total += THTensor_(meanall)(y);
#endif
  return total;
}

#endif
