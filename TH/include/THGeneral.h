/* Linkage, errors, memory, threads and the token-pasting macros. */
#ifndef TH_GENERAL_INC
#define TH_GENERAL_INC

/* Code written for TH counts on getting these. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define USE_BLAS
#define USE_LAPACK
#define BLAS_USE_CBLAS_DOT

#ifdef __cplusplus
#define TH_EXTERNC extern "C"
#else
#define TH_EXTERNC extern
#endif
#define TH_API TH_EXTERNC __attribute__((visibility("default")))

/* The first index, as stored in index tensors. */
#ifndef TH_INDEX_BASE
#define TH_INDEX_BASE 1
#endif

/* Strict C99 leaves it out of math.h. */
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif

#define THMax(a, b) ((a) > (b) ? (a) : (b))
#define THMin(a, b) ((a) < (b) ? (a) : (b))

/* Join the arguments, once expanded, into an identifier or into a string. */
#define TH_CONCAT_2(a, b) TH_CONCAT_2_EXPAND(a, b)
#define TH_CONCAT_3(a, b, c) TH_CONCAT_3_EXPAND(a, b, c)
#define TH_CONCAT_4(a, b, c, d) TH_CONCAT_4_EXPAND(a, b, c, d)
#define TH_CONCAT_2_EXPAND(a, b) a##b
#define TH_CONCAT_3_EXPAND(a, b, c) a##b##c
#define TH_CONCAT_4_EXPAND(a, b, c, d) a##b##c##d
#define TH_CONCAT_STRING_2(a, b) TH_CONCAT_STRING_2_EXPAND(a, b)
#define TH_CONCAT_STRING_3(a, b, c) TH_CONCAT_STRING_3_EXPAND(a, b, c)
#define TH_CONCAT_STRING_4(a, b, c, d) TH_CONCAT_STRING_4_EXPAND(a, b, c, d)
#define TH_CONCAT_STRING_2_EXPAND(a, b) #a #b
#define TH_CONCAT_STRING_3_EXPAND(a, b, c) #a #b #c
#define TH_CONCAT_STRING_4_EXPAND(a, b, c, d) #a #b #c #d

/* A handler must not return: it exits, longjmps or throws. A thread's own handler takes precedence over the default. */
typedef void (*THErrorHandlerFunction)(const char* message, void* data);
typedef void (*THArgErrorHandlerFunction)(int argNumber, const char* message, void* data);
TH_API void THSetErrorHandler(THErrorHandlerFunction new_handler, void* data);
TH_API void THSetDefaultErrorHandler(THErrorHandlerFunction new_handler, void* data);
TH_API void THSetArgErrorHandler(THArgErrorHandlerFunction new_handler, void* data);
TH_API void THSetDefaultArgErrorHandler(THArgErrorHandlerFunction new_handler, void* data);

/* Raise errors through the macros that follow, which supply the source position. */
TH_API void _THError(const char* file, const int line, const char* fmt, ...);
TH_API void _THArgCheck(const char* file, int line, int condition, int argNumber, const char* fmt, ...);
TH_API void _THAssertionFailed(const char* file, const int line, const char* exp, const char* fmt, ...);

#define THError(...) _THError(__FILE__, __LINE__, __VA_ARGS__)

/* THArgCheck(condition, argNumber, format, ...) */
#define THArgCheck(...) _THArgCheck(__FILE__, __LINE__, __VA_ARGS__)

/* Runs the statements given as THCleanup(...) before raising. */
#define THArgCheckWithCleanup(condition, statements, ...) \
  do {                                                    \
    if (condition) break;                                 \
    statements;                                           \
    THArgCheck(0, __VA_ARGS__);                           \
  } while (0)
#define THCleanup(...) __VA_ARGS__

#define THAssert(claim) ((claim) ? (void)0 : _THAssertionFailed(__FILE__, __LINE__, #claim, ""))
#define THAssertMsg(claim, ...) ((claim) ? (void)0 : _THAssertionFailed(__FILE__, __LINE__, #claim, __VA_ARGS__))

/* Failure to allocate raises an error. THFree also takes memory that came from malloc. */
TH_API void* THAlloc(ptrdiff_t size);
TH_API void* THRealloc(void* ptr, ptrdiff_t size);
TH_API void THFree(void* ptr);

/* The handler runs the host language's collector when tensor memory has grown. An allocator that bypasses THAlloc
 * reports its changes, in bytes, to THHeapUpdate. */
TH_API void THSetGCHandler(void (*collect)(void* data), void* data);
TH_API void THHeapUpdate(ptrdiff_t size);

TH_API int THGetNumThreads(void);
TH_API int THGetNumCores(void);
TH_API void THSetNumThreads(int num_threads);
TH_API void THInferNumThreads(void);

/* A short text returned by value, such as "[2 x 3]". */
#define TH_DESC_BUFF_LEN 64
typedef struct {
  char str[TH_DESC_BUFF_LEN];
} THDescBuff;
TH_API THDescBuff _THSizeDesc(const long* size, const long ndim);

TH_API double THLog1p(const double x);

#endif
