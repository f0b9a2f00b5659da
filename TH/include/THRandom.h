/* The MT19937 generator, and single draws from it. */
#ifndef TH_RANDOM_INC
#define TH_RANDOM_INC

#include "THGeneral.h"

#define torch_Generator "torch.Generator"
#define _MERSENNE_STATE_M 397
#define _MERSENNE_STATE_N 624

/* Saved files hold these bytes as they are. */
typedef struct THGenerator {
  unsigned long the_initial_seed;
  int left; /* draws until the state is twisted again */
  int seeded;
  unsigned long next; /* index of the next word */
  unsigned long state[_MERSENNE_STATE_N];
  double normal_x, normal_y, normal_rho; /* the last Box-Muller pair */
  int normal_is_valid;                   /* whether its second value is still unused */
} THGenerator;

TH_API THGenerator* THGenerator_new(void);
TH_API THGenerator* THGenerator_copy(THGenerator* self, THGenerator* from);
TH_API void THGenerator_free(THGenerator* generator);
TH_API int THGenerator_isValid(THGenerator* generator);

/* THRandom_seed picks a seed from the system's entropy, and returns it. */
TH_API unsigned long THRandom_seed(THGenerator* generator);
TH_API void THRandom_manualSeed(THGenerator* generator, unsigned long seed);
TH_API unsigned long THRandom_initialSeed(THGenerator* generator);

/* One 32-bit word. */
TH_API unsigned long THRandom_random(THGenerator* generator);

/* In [a, b). The float version takes the low 24 bits of one word. */
TH_API double THRandom_uniform(THGenerator* generator, double a, double b);
TH_API float THRandom_uniformFloat(THGenerator* generator, float a, float b);

TH_API double THRandom_normal(THGenerator* generator, double mean, double stdv);
TH_API double THRandom_logNormal(THGenerator* generator, double mean, double stdv);
TH_API double THRandom_exponential(THGenerator* generator, double lambda);
TH_API double THRandom_cauchy(THGenerator* generator, double median, double sigma);
TH_API int THRandom_bernoulli(THGenerator* generator, double p);

/* The number of trials up to and including the first success. */
TH_API int THRandom_geometric(THGenerator* generator, double p);

#endif
