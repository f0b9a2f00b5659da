/* Convolution and cross-correlation in two and three dimensions. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THTensorConv.h"
#else

/* result = beta * result + alpha * convolution. `vf` is "V" (valid) or "F" (full); `xc` is "X" (correlate) or "C"
 * (convolve). The suffix pairs input planes with kernels as the matrix operation of that name would. */
TH_API void THTensor_(conv2DRevger)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel,
                                    long srow, long scol);
TH_API void THTensor_(conv2DRevgerm)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel,
                                     long srow, long scol);
TH_API void THTensor_(conv2Dger)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel, long srow,
                                 long scol, const char* vf, const char* xc);
TH_API void THTensor_(conv2Dmv)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel, long srow,
                                long scol, const char* vf, const char* xc);
TH_API void THTensor_(conv2Dmm)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel, long srow,
                                long scol, const char* vf, const char* xc);
TH_API void THTensor_(conv2Dmul)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel, long srow,
                                 long scol, const char* vf, const char* xc);
TH_API void THTensor_(conv2Dcmul)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel, long srow,
                                  long scol, const char* vf, const char* xc);

TH_API void THTensor_(conv3DRevger)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel,
                                    long sdepth, long srow, long scol);
TH_API void THTensor_(conv3Dger)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel,
                                 long sdepth, long srow, long scol, const char* vf, const char* xc);
TH_API void THTensor_(conv3Dmv)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel, long sdepth,
                                long srow, long scol, const char* vf, const char* xc);
TH_API void THTensor_(conv3Dmul)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel,
                                 long sdepth, long srow, long scol, const char* vf, const char* xc);
TH_API void THTensor_(conv3Dcmul)(THTensor* result, real beta, real alpha, THTensor* input, THTensor* kernel,
                                  long sdepth, long srow, long scol, const char* vf, const char* xc);

/* One contiguous plane or volume, accumulated: result += alpha * convolution. The sizes that follow each pointer are
 * its depth (t), rows (r) and columns (c); the strides come last. */
TH_API void THTensor_(validXCorr2Dptr)(real* result, real alpha, real* input, long ir, long ic, real* kernel, long kr,
                                       long kc, long sr, long sc);
TH_API void THTensor_(validConv2Dptr)(real* result, real alpha, real* input, long ir, long ic, real* kernel, long kr,
                                      long kc, long sr, long sc);
TH_API void THTensor_(fullXCorr2Dptr)(real* result, real alpha, real* input, long ir, long ic, real* kernel, long kr,
                                      long kc, long sr, long sc);
TH_API void THTensor_(fullConv2Dptr)(real* result, real alpha, real* input, long ir, long ic, real* kernel, long kr,
                                     long kc, long sr, long sc);
TH_API void THTensor_(validXCorr2DRevptr)(real* result, real alpha, real* input, long ir, long ic, real* kernel,
                                          long kr, long kc, long sr, long sc);

TH_API void THTensor_(validXCorr3Dptr)(real* result, real alpha, real* input, long it, long ir, long ic, real* kernel,
                                       long kt, long kr, long kc, long st, long sr, long sc);
TH_API void THTensor_(validConv3Dptr)(real* result, real alpha, real* input, long it, long ir, long ic, real* kernel,
                                      long kt, long kr, long kc, long st, long sr, long sc);
TH_API void THTensor_(fullXCorr3Dptr)(real* result, real alpha, real* input, long it, long ir, long ic, real* kernel,
                                      long kt, long kr, long kc, long st, long sr, long sc);
TH_API void THTensor_(fullConv3Dptr)(real* result, real alpha, real* input, long it, long ir, long ic, real* kernel,
                                     long kt, long kr, long kc, long st, long sr, long sc);
TH_API void THTensor_(validXCorr3DRevptr)(real* result, real alpha, real* input, long it, long ir, long ic,
                                          real* kernel, long kt, long kr, long kc, long st, long sr, long sc);

#endif
