/* Loops over every element of one, two or three tensors, which need only have equal numbers of elements.
 *
 *   TH_TENSOR_APPLY2(float, y, float, x, *y_data += *x_data;)
 *
 * Each tensor is given as the name of a variable, and is visited in logical order as a series of evenly spaced runs.
 * For a tensor `t` the code sees:
 *
 *   t_data            the current element
 *   t_i               its position in the run
 *   t_size, t_stride  the run's length and spacing
 *   t_n               the number of elements in all
 *   t_dimOffset       in the _D forms, a pointer to the element's index along that dimension
 *
 * To take several elements at once, advance t_i and t_data and then `break`. To stop, set TH_TENSOR_APPLY_hasFinished
 * and `break`. Code that leaves in any other way should first THFree each t_counter.
 */
#ifndef TH_TENSOR_APPLY_INC
#define TH_TENSOR_APPLY_INC

#include "THGeneral.h"

/* A position in a grid. It moves along every axis but `held`, which is left to the caller's own loop. */
typedef struct {
  long* index; /* a THAlloc block, or NULL if nothing moves */
  long* sizes;
  long axes, held;
} THCursor;

/* Moves on, and returns 0 at the end. `order` is 1 if the first axis changes fastest, and -1 if the last does. */
static inline int THCursor_advance(THCursor* cursor, long order) {
  for (long axis = order > 0 ? 0 : cursor->axes - 1; axis >= 0 && axis < cursor->axes; axis += order) {
    if (axis == cursor->held) continue;
    if (++cursor->index[axis] < cursor->sizes[axis]) return 1;
    cursor->index[axis] = 0;
  }
  return 0;
}

static inline ptrdiff_t THCursor_offset(const THCursor* cursor, const long* strides) {
  ptrdiff_t offset = 0;
  for (long axis = 0; axis < cursor->axes; ++axis) {
    if (axis != cursor->held) offset += cursor->index[axis] * strides[axis];
  }
  return offset;
}

static inline long* THCursor_newZeros(long count) {
  return (long*)memset(THAlloc(count * (ptrdiff_t)sizeof(long)), 0, (size_t)count * sizeof(long));
}

/* What the loops need to know of a tensor of any type. */
typedef struct {
  const char* name;
  long *sizes, *strides;
  int rank;
} THApplyShape;

static inline THApplyShape THApplyShape_make(const char* name, long* sizes, long* strides, int rank) {
  const THApplyShape shape = {name, sizes, strides, rank};
  return shape;
}
#define TH_APPLY_SHAPE(t) THApplyShape_make(#t, (t)->size, (t)->stride, (t)->nDimension)

static inline long THApplyShape_count(THApplyShape shape) {
  long count = shape.rank > 0;
  for (int dim = 0; dim < shape.rank; ++dim) count *= shape.sizes[dim];
  return count;
}

static inline void THApplyShape_require(int same, THApplyShape a, THApplyShape b, const char* what) {
  if (same) return;
  const THDescBuff first = _THSizeDesc(a.sizes, a.rank), second = _THSizeDesc(b.sizes, b.rank);
  THError("inconsistent tensor size, expected %s %s and %s %s to have the same %s", a.name, first.str, b.name,
          second.str, what);
}

static inline void THApplyShape_requireSameCount(THApplyShape a, THApplyShape b) {
  THApplyShape_require(THApplyShape_count(a) == THApplyShape_count(b), a, b, "number of elements");
}

/* A tensor as a grid whose last axis is the run. */
typedef struct {
  THCursor cursor;
  long* strides;
  long* keptIndex; /* the cursor's index along the dimension that was kept apart */
  long runSize, runStride;
} THApplyRuns;

/* Merges each dimension that continues the one before it, except for `kept`, which is -1 for none. */
static inline THApplyRuns THApplyRuns_make(THApplyShape shape, long kept) {
  THApplyRuns runs = {{NULL, NULL, 1, 0}, NULL, NULL, 1, 1};
  int dim = shape.rank - 1;
  for (; dim >= 0 && (shape.sizes[dim] == 1 || shape.strides[dim] == runs.runSize); --dim) {
    runs.runSize *= shape.sizes[dim];
  }
  if (shape.rank == 0 || (dim < 0 && kept < 0)) return runs;

  THCursor* cursor = &runs.cursor;
  cursor->index = THCursor_newZeros(3L * shape.rank);
  cursor->sizes = cursor->index + shape.rank;
  runs.strides = cursor->sizes + shape.rank;
  long axis = -1;
  for (dim = 0; dim < shape.rank; ++dim) {
    const int apart = dim == 0 || dim == kept || dim == kept + 1;
    if (apart || runs.strides[axis] != shape.sizes[dim] * shape.strides[dim]) cursor->sizes[++axis] = 1;
    runs.runSize = cursor->sizes[axis] *= shape.sizes[dim];
    runs.runStride = runs.strides[axis] = shape.strides[dim];
    if (dim == kept) runs.keptIndex = cursor->index + axis;
  }
  cursor->axes = axis + 1;
  cursor->held = axis;
  return runs;
}

#define TH_APPLY_LOCAL __attribute__((unused))
#define TH_APPLY_ORIGIN(t) ((t)->storage->data + (t)->storageOffset)

/* The pieces of the loop that belong to one tensor. */
#define TH_APPLY_OPEN(Type, t, dim)                                                                              \
  THApplyRuns t##_runs = THApplyRuns_make(TH_APPLY_SHAPE(t), dim);                                               \
  TH_APPLY_LOCAL long t##_n = THApplyShape_count(TH_APPLY_SHAPE(t)), t##_i = 0, t##_size = t##_runs.runSize,     \
                      t##_stride = t##_runs.runStride, t##_dim = t##_runs.cursor.axes;                           \
  TH_APPLY_LOCAL long *t##_counter = t##_runs.cursor.index,                                                      \
                      *t##_sizes = t##_counter ? t##_runs.cursor.sizes : &t##_runs.runSize,                      \
                      *t##_strides = t##_counter ? t##_runs.strides : &t##_runs.runStride;                       \
  TH_APPLY_LOCAL long* t##_dimOffset = (dim) >= 0 && (dim) == (t)->nDimension - 1 ? &t##_i : t##_runs.keptIndex; \
  TH_APPLY_LOCAL int t##_contiguous = !t##_counter;                                                              \
  TH_APPLY_LOCAL Type* t##_data = t##_n ? TH_APPLY_ORIGIN(t) : NULL;                                             \
  TH_TENSOR_APPLY_hasFinished |= !t##_n;
#define TH_APPLY_IN_RUN(t) (t##_i < t##_size)
#define TH_APPLY_STEP(t) (++t##_i, t##_data += t##_stride)
#define TH_APPLY_NEXT_RUN(t)                                                      \
  if (!t##_counter || !THCursor_advance(&t##_runs.cursor, -1)) break;             \
  t##_data = TH_APPLY_ORIGIN(t) + THCursor_offset(&t##_runs.cursor, t##_strides); \
  t##_i = 0;
#define TH_APPLY_RENEW(t)    \
  if (!TH_APPLY_IN_RUN(t)) { \
    TH_APPLY_NEXT_RUN(t)     \
  }

#define TH_APPLY_LOOP(open, inRun, step, renew, close, ...) \
  {                                                         \
    int TH_TENSOR_APPLY_hasFinished = 0;                    \
    open;                                                   \
    while (!TH_TENSOR_APPLY_hasFinished) {                  \
      for (; inRun; step) {                                 \
        __VA_ARGS__                                         \
      }                                                     \
      renew                                                 \
    }                                                       \
    close;                                                  \
  }

// clang-format off
#define TH_TENSOR_APPLY_D(A, a, dim, ...)                                                                             \
  TH_APPLY_LOOP(TH_APPLY_OPEN(A, a, dim), TH_APPLY_IN_RUN(a), TH_APPLY_STEP(a), TH_APPLY_NEXT_RUN(a),                 \
                THFree(a##_counter), __VA_ARGS__)

#define TH_TENSOR_APPLY2_D(A, a, B, b, dim, ...)                                                                      \
  TH_APPLY_LOOP(THApplyShape_requireSameCount(TH_APPLY_SHAPE(a), TH_APPLY_SHAPE(b));                                  \
                TH_APPLY_OPEN(A, a, dim) TH_APPLY_OPEN(B, b, dim),                                                    \
                TH_APPLY_IN_RUN(a) && TH_APPLY_IN_RUN(b),                                                             \
                (TH_APPLY_STEP(a), TH_APPLY_STEP(b)),                                                                 \
                TH_APPLY_RENEW(a) TH_APPLY_RENEW(b),                                                                  \
                THFree(a##_counter); THFree(b##_counter), __VA_ARGS__)

#define TH_TENSOR_APPLY3_D(A, a, B, b, C, c, dim, ...)                                                                \
  TH_APPLY_LOOP(THApplyShape_requireSameCount(TH_APPLY_SHAPE(a), TH_APPLY_SHAPE(b));                                  \
                THApplyShape_requireSameCount(TH_APPLY_SHAPE(a), TH_APPLY_SHAPE(c));                                  \
                TH_APPLY_OPEN(A, a, dim) TH_APPLY_OPEN(B, b, dim) TH_APPLY_OPEN(C, c, dim),                           \
                TH_APPLY_IN_RUN(a) && TH_APPLY_IN_RUN(b) && TH_APPLY_IN_RUN(c),                                       \
                (TH_APPLY_STEP(a), TH_APPLY_STEP(b), TH_APPLY_STEP(c)),                                               \
                TH_APPLY_RENEW(a) TH_APPLY_RENEW(b) TH_APPLY_RENEW(c),                                                \
                THFree(a##_counter); THFree(b##_counter); THFree(c##_counter), __VA_ARGS__)
// clang-format on

#define TH_TENSOR_APPLY(A, a, ...) TH_TENSOR_APPLY_D(A, a, -1, __VA_ARGS__)
#define TH_TENSOR_APPLY2(A, a, B, b, ...) TH_TENSOR_APPLY2_D(A, a, B, b, -1, __VA_ARGS__)
#define TH_TENSOR_APPLY3(A, a, B, b, C, c, ...) TH_TENSOR_APPLY3_D(A, a, B, b, C, c, -1, __VA_ARGS__)

#endif
