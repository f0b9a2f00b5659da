// The engines of the tensor front ends. Export files include those of products and layers as they need them.
#pragma once

#include "THC/cuda/concatenate.hpp"
#include "THC/cuda/gather.hpp"
#include "THC/cuda/map.hpp"
#include "THC/cuda/random.hpp"
#include "THC/cuda/reduce.hpp"
#include "THC/cuda/scan.hpp"
#include "THC/cuda/selection.hpp"
#include "THC/cuda/sort.hpp"
#include "generic/engines/output.hpp"
