// The engines that nearly every front end uses. Export files include the others as they need them.
#pragma once

#include "TH/cpu/map.hpp"
#include "TH/cpu/reduce.hpp"
#include "generic/engines/output.hpp"
