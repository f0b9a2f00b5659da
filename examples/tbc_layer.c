/* Fits a TemporalConvolutionTBC layer to a known filter by gradient descent, through the C interface alone.
 *
 *   cc tbc_layer.c $(pkg-config --cflags --libs THNN) -o tbc_layer
 */
#include <THNN.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 20, BATCH = 8, CHANNELS = 4, KERNEL = 3, PAD = 1, ROUNDS = 100 };

/* The layer is to learn y[t] = x[t + 1] - x[t - 1] + 0.5 in each channel, with zeros beyond both ends. */
static THFloatTensor* newTarget(THFloatTensor* input) {
  THFloatTensor* target = THFloatTensor_newWithSize3d(STEPS, BATCH, CHANNELS);
  for (long t = 0; t < STEPS; ++t) {
    for (long b = 0; b < BATCH; ++b) {
      for (long c = 0; c < CHANNELS; ++c) {
        const float next = t + 1 < STEPS ? THFloatTensor_get3d(input, t + 1, b, c) : 0;
        const float previous = t > 0 ? THFloatTensor_get3d(input, t - 1, b, c) : 0;
        THFloatTensor_set3d(target, t, b, c, next - previous + 0.5F);
      }
    }
  }
  return target;
}

int main(void) {
  THGenerator* generator = THGenerator_new();
  THFloatTensor* input = THFloatTensor_newWithSize3d(STEPS, BATCH, CHANNELS);
  THRandom_manualSeed(generator, 1);
  THFloatTensor_normal(input, generator, 0, 1);

  THFloatTensor* target = newTarget(input);
  THFloatTensor* weight = THFloatTensor_newWithSize3d(KERNEL, CHANNELS, CHANNELS);
  THFloatTensor* bias = THFloatTensor_newWithSize1d(CHANNELS);
  THFloatTensor* output = THFloatTensor_new();
  THFloatTensor* residual = THFloatTensor_new();
  THFloatTensor_zero(weight);
  THFloatTensor_zero(bias);

  double loss = 0;
  for (int round = 0; round <= ROUNDS; ++round) {
    THNN_FloatTemporalConvolutionTBC_updateOutput(NULL, input, output, weight, bias, PAD);
    THFloatTensor_cadd(residual, output, -1, target);
    loss = THFloatTensor_dot(residual, residual) / (double)THFloatTensor_nElement(residual);
    if (round % 20 == 0) printf("round %3d: mean squared error %.2e\n", round, loss);
    /* A negative scale and the parameters in place of their gradients make this a step of descent. */
    THNN_FloatTemporalConvolutionTBC_accGradParameters(NULL, input, residual, weight, bias, PAD,
                                                       -0.2 / (STEPS * BATCH));
  }
  printf("filter of the first channel: %.2f %.2f %.2f, bias %.2f\n", THFloatTensor_get3d(weight, 0, 0, 0),
         THFloatTensor_get3d(weight, 1, 0, 0), THFloatTensor_get3d(weight, 2, 0, 0), THFloatTensor_get1d(bias, 0));

  THFloatTensor* tensors[] = {input, target, weight, bias, output, residual};
  for (size_t i = 0; i < sizeof tensors / sizeof tensors[0]; ++i) THFloatTensor_free(tensors[i]);
  THGenerator_free(generator);
  return loss < 1e-8 ? EXIT_SUCCESS : EXIT_FAILURE;
}
