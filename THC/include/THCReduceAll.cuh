// THC_reduceAll lives beside THC_reduceDim.
#include "THCReduce.cuh"
