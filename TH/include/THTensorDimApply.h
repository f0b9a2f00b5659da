/* Loops over every line along one dimension of one, two or three tensors, whose other sizes must agree.
 *
 *   TH_TENSOR_DIM_APPLY2(float, last, float, x, dim, *last_data = x_data[(x_size - 1) * x_stride];)
 *
 * For a tensor `t` the code sees the line's start, length and spacing as t_data, t_size and t_stride.
 * TH_TENSOR_DIM_APPLY_counter holds its indices, of which the first changes fastest. `break` stops the loop; code that
 * leaves in any other way should first THFree the counter.
 */
#ifndef TH_TENSOR_DIM_APPLY_INC
#define TH_TENSOR_DIM_APPLY_INC

#include "THTensorApply.h"

static inline void THApplyShape_requireSameLines(THApplyShape a, THApplyShape b, long along) {
  THApplyShape_require(a.rank == b.rank, a, b, "number of dimensions");
  for (int dim = 0; dim < a.rank; ++dim) {
    THApplyShape_require(dim == along || a.sizes[dim] == b.sizes[dim], a, b, "size in every other dimension");
  }
}

static inline THCursor THCursor_overLines(THApplyShape shape, long along) {
  if (along < 0 || along >= shape.rank)
    THError("invalid dimension %ld of %s, which has %d", along, shape.name, shape.rank);
  const THCursor cursor = {THCursor_newZeros(shape.rank), shape.sizes, shape.rank, along};
  return cursor;
}

#define TH_DIM_APPLY_LINE(Type, t)                                                                         \
  TH_APPLY_LOCAL Type* t##_data = TH_APPLY_ORIGIN(t) + THCursor_offset(&TH_DIM_APPLY_cursor, (t)->stride); \
  TH_APPLY_LOCAL long t##_size = (t)->size[TH_DIM_APPLY_cursor.held],                                      \
                      t##_stride = (t)->stride[TH_DIM_APPLY_cursor.held];

#define TH_TENSOR_DIM_APPLY(A, a, dim, ...)                                                  \
  {                                                                                          \
    THCursor TH_DIM_APPLY_cursor = THCursor_overLines(TH_APPLY_SHAPE(a), dim);               \
    long* TH_TENSOR_DIM_APPLY_counter = TH_DIM_APPLY_cursor.index;                           \
    TH_APPLY_LOCAL int TH_TENSOR_DIM_APPLY_hasFinished = 0, TH_TENSOR_DIM_APPLY_i = 0;       \
    do {                                                                                     \
      TH_DIM_APPLY_LINE(A, a) { __VA_ARGS__ }                                                \
    } while (!TH_TENSOR_DIM_APPLY_hasFinished && THCursor_advance(&TH_DIM_APPLY_cursor, 1)); \
    THFree(TH_TENSOR_DIM_APPLY_counter);                                                     \
  }

#define TH_TENSOR_DIM_APPLY2(A, a, B, b, dim, ...)                            \
  {                                                                           \
    THApplyShape_requireSameLines(TH_APPLY_SHAPE(a), TH_APPLY_SHAPE(b), dim); \
    TH_TENSOR_DIM_APPLY(A, a, dim, TH_DIM_APPLY_LINE(B, b){__VA_ARGS__})      \
  }

#define TH_TENSOR_DIM_APPLY3(A, a, B, b, C, c, dim, ...)                        \
  {                                                                             \
    THApplyShape_requireSameLines(TH_APPLY_SHAPE(a), TH_APPLY_SHAPE(c), dim);   \
    TH_TENSOR_DIM_APPLY2(A, a, B, b, dim, TH_DIM_APPLY_LINE(C, c){__VA_ARGS__}) \
  }

#endif
