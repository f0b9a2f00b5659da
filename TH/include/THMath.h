/* Scalar functions that math.h lacks. As there, the suffix f means float. */
#ifndef _THMATH_H
#define _THMATH_H

#include <math.h>

static inline double TH_frac(double v) { return v - trunc(v); }
static inline float TH_fracf(float v) { return v - truncf(v); }

static inline double TH_lerp(double from, double to, double t) { return from + t * (to - from); }
static inline float TH_lerpf(float from, float to, float t) { return from + t * (to - from); }

static inline double TH_rsqrt(double v) { return 1 / sqrt(v); }
static inline float TH_rsqrtf(float v) { return 1 / sqrtf(v); }

static inline double TH_sigmoid(double v) { return 1 / (1 + exp(-v)); }
static inline float TH_sigmoidf(float v) { return 1 / (1 + expf(-v)); }

#endif
