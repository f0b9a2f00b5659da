/* IEEE 754 binary16, held as its bits. */
#ifndef TH_HALF_H
#define TH_HALF_H

#include <stdint.h>

#include "THGeneral.h"

typedef struct {
  unsigned short x;
} __THHalf;
typedef __THHalf THHalf;

/* Two of them in one word. */
typedef struct {
  unsigned int x;
} __THHalf2;
typedef __THHalf2 THHalf2;

#define TH_HALF_INF 0x7C00U
#define TH_HALF_ZERO 0x0U
#ifndef TH_HALF_BITS_TO_LITERAL
#define TH_HALF_BITS_TO_LITERAL(bits) {bits}
#endif

/* Narrowing rounds to nearest, ties to even. */
TH_API THHalf TH_float2half(float value);
TH_API float TH_half2float(THHalf value);
TH_API void TH_float2halfbits(float* value, unsigned short* bits);
TH_API void TH_halfbits2float(unsigned short* bits, float* value);

#endif
