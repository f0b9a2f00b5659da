#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/sample.c"
#else

static accreal THTensor_(sampleSquares)(THTensor* x) {
  accreal sum = 0;
  TH_TENSOR_APPLY(real, x, sum += *x_data * *x_data;);
  return sum;
}

#endif
