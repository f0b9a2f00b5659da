// The engines that nearly every front end uses. Export files include the others as they need them.
#pragma once

#include "THC/cuda/map.hpp"
#include "THC/cuda/reduce.hpp"
#include "generic/engines/output.hpp"
