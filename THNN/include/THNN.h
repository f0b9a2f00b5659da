/* Neural-network layers for float, double and half tensors. */
#ifndef THNN_H
#define THNN_H

#include <stdbool.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include <TH.h>

#define THNN_(NAME) TH_CONCAT_3(THNN_, Real, NAME)

/* The CPU layers keep no state: pass NULL. */
typedef void THNNState;

typedef long THIndex_t;
#define THIndexTensor THLongTensor
#define THIndexTensor_(NAME) THLongTensor_##NAME

typedef int THInteger_t;
#define THIntegerTensor THIntTensor
#define THIntegerTensor_(NAME) THIntTensor_##NAME

/* Gives a tensor of the current type the shape of an index tensor. */
#define THNN_resizeAs_indices(tensor, indices) \
  THTensor_(resizeNd)(tensor, (indices)->nDimension, (indices)->size, NULL);

#include "generic/THNN.h"
#include <THGenerateFloatingTypes.h>

#include "generic/THNNFused.h"
#include <THGenerateFloatingTypes.h>

#include "generic/THNNConvolutions.h"
#include <THGenerateFloatingTypes.h>

#endif
