/* Each works on `n` elements. The result, which comes first, may be one of the operands. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THVector.h"
#else

TH_API void THVector_(fill)(real* x, const real c, const ptrdiff_t n);
TH_API void THVector_(copy)(real* y, const real* x, const ptrdiff_t n);

/* With a scalar: y = x op c. */
TH_API void THVector_(adds)(real* y, const real* x, const real c, const ptrdiff_t n);
TH_API void THVector_(muls)(real* y, const real* x, const real c, const ptrdiff_t n);
TH_API void THVector_(divs)(real* y, const real* x, const real c, const ptrdiff_t n);

/* Between arrays: z = x + c * y, x * y and x / y. */
TH_API void THVector_(cadd)(real* z, const real* x, const real* y, const real c, const ptrdiff_t n);
TH_API void THVector_(cmul)(real* z, const real* x, const real* y, const ptrdiff_t n);
TH_API void THVector_(cdiv)(real* z, const real* x, const real* y, const ptrdiff_t n);

#ifdef TH_REAL_IS_FLOATING
/* y += c * x */
TH_API void THVector_(add)(real* y, const real* x, const real c, const ptrdiff_t n);
TH_API void THVector_(sigmoid)(real* y, const real* x, const ptrdiff_t n);
TH_API void THVector_(cvtFromInt)(real* y, const int* x, const ptrdiff_t n);

/* Box-Muller over blocks of 16 uniform draws, which is another sequence than THTensor_(normal) gives. */
TH_API void THVector_(normal_fill)(real* data, const int64_t size, THGenerator* generator, const real mean,
                                   const real stddev);
#endif

/* Never needed: the instruction set is chosen when the library loads. */
TH_API void THVector_(vectorDispatchInit)(void);

#endif
