/* Random numbers: one generator for each device. */
#ifndef TH_CUDA_TENSOR_RANDOM_INC
#define TH_CUDA_TENSOR_RANDOM_INC

#include "THCTensor.h"

/* Tensors draw from Philox, keyed by the seed. The MTGP32 states are made only for THCRandom_generatorStates. */
typedef struct _Generator {
  struct curandStateMtgp32* gen_states;
  struct mtgp32_kernel_params* kernel_params;
  int initf; /* whether gen_states follow from the present seed */
  unsigned long long initial_seed;
  unsigned long long counter; /* how many of Philox's blocks have been used */
} Generator;

typedef struct THCRNGState {
  Generator* gen;
  int num_devices;
} THCRNGState;

/* The All forms act on every device, and the others on the current one. */
THC_API void THCRandom_init(THCState* state, int num_devices, int current_device);
THC_API void THCRandom_shutdown(THCState* state);
THC_API unsigned long long THCRandom_seed(THCState* state);
THC_API unsigned long long THCRandom_seedAll(THCState* state);
THC_API void THCRandom_manualSeed(THCState* state, unsigned long long seed);
THC_API void THCRandom_manualSeedAll(THCState* state, unsigned long long seed);
THC_API unsigned long long THCRandom_initialSeed(THCState* state);
THC_API void THCRandom_getRNGState(THCState* state, THByteTensor* rng_state);
THC_API void THCRandom_setRNGState(THCState* state, THByteTensor* rng_state);
/* For kernels of your own: 200 states on the current device, one to a block. Ask again before each launch. */
THC_API struct curandStateMtgp32* THCRandom_generatorStates(THCState* state);

#include "generic/THCTensorRandom.h"
#include "THCGenerateAllTypes.h"

#endif
