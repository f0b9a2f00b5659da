/* Fill a tensor with draws from a generator. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THTensorRandom.h"
#else

TH_API void THTensor_(random)(THTensor* self, THGenerator* generator);
TH_API void THTensor_(clampedRandom)(THTensor* self, THGenerator* generator, long min, long max);
TH_API void THTensor_(cappedRandom)(THTensor* self, THGenerator* generator, long max);
TH_API void THTensor_(bernoulli)(THTensor* self, THGenerator* generator, double p);
TH_API void THTensor_(bernoulli_FloatTensor)(THTensor* self, THGenerator* generator, THFloatTensor* p);
TH_API void THTensor_(bernoulli_DoubleTensor)(THTensor* self, THGenerator* generator, THDoubleTensor* p);
TH_API void THTensor_(geometric)(THTensor* self, THGenerator* generator, double p);

#ifdef TH_REAL_IS_FLOATING
TH_API void THTensor_(uniform)(THTensor* self, THGenerator* generator, double a, double b);
TH_API void THTensor_(exponential)(THTensor* self, THGenerator* generator, double lambda);
TH_API void THTensor_(cauchy)(THTensor* self, THGenerator* generator, double median, double sigma);
TH_API void THTensor_(logNormal)(THTensor* self, THGenerator* generator, double mean, double stdv);
TH_API void THTensor_(normal)(THTensor* self, THGenerator* generator, double mean, double stdv);
TH_API void THTensor_(normal_means)(THTensor* self, THGenerator* generator, THTensor* means, double stddev);
TH_API void THTensor_(normal_stddevs)(THTensor* self, THGenerator* generator, double mean, THTensor* stddevs);
TH_API void THTensor_(normal_means_stddevs)(THTensor* self, THGenerator* generator, THTensor* means, THTensor* stddevs);

TH_API void THTensor_(multinomial)(THLongTensor* self, THGenerator* generator, THTensor* probabilities, int count,
                                   int withReplacement);
TH_API void THTensor_(multinomialAliasSetup)(THTensor* probabilities, THLongTensor* J, THTensor* q);
TH_API void THTensor_(multinomialAliasDraw)(THLongTensor* self, THGenerator* generator, THLongTensor* J, THTensor* q);
#endif

#ifdef TH_REAL_IS_BYTE
/* The generator's bytes. */
TH_API void THTensor_(getRNGState)(THGenerator* generator, THTensor* self);
TH_API void THTensor_(setRNGState)(THGenerator* generator, THTensor* self);
#endif

#endif
