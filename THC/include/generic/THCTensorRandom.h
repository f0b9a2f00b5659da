/* Draws from the current device's generator. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorRandom.h"
#else

THC_API void THCTensor_(bernoulli)(THCState* state, THCTensor* self, double p);
THC_API void THCTensor_(bernoulli_FloatTensor)(THCState* state, THCTensor* self, THCudaTensor* p);
THC_API void THCTensor_(bernoulli_DoubleTensor)(THCState* state, THCTensor* self, THCudaDoubleTensor* p);
THC_API void THCTensor_(geometric)(THCState* state, THCTensor* self, double p);

#ifdef THC_REAL_IS_FLOATING
THC_API void THCTensor_(uniform)(THCState* state, THCTensor* self, double a, double b);
THC_API void THCTensor_(rand)(THCState* state, THCTensor* result, THLongStorage* size);
THC_API void THCTensor_(randn)(THCState* state, THCTensor* result, THLongStorage* size);
THC_API void THCTensor_(normal)(THCState* state, THCTensor* self, double mean, double stdv);
THC_API void THCTensor_(normal_means)(THCState* state, THCTensor* self, THCTensor* means, double stddev);
THC_API void THCTensor_(normal_stddevs)(THCState* state, THCTensor* self, double mean, THCTensor* stddevs);
THC_API void THCTensor_(normal_means_stddevs)(THCState* state, THCTensor* self, THCTensor* means, THCTensor* stddevs);
THC_API void THCTensor_(logNormal)(THCState* state, THCTensor* self, double mean, double stdv);
THC_API void THCTensor_(exponential)(THCState* state, THCTensor* self, double lambda);
THC_API void THCTensor_(cauchy)(THCState* state, THCTensor* self, double median, double sigma);
THC_API void THCTensor_(multinomial)(THCState* state, THCudaLongTensor* self, THCTensor* prob_dist, int n_sample,
                                     int with_replacement);
THC_API void THCTensor_(multinomialAliasSetup)(THCState* state, THCTensor* probs, THCudaLongTensor* J, THCTensor* q);
THC_API void THCTensor_(multinomialAliasDraw)(THCState* state, THCudaLongTensor* self, THCudaLongTensor* J,
                                              THCTensor* q);
#endif

#endif
