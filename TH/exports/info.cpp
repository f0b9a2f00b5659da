#include <cblas.h>

#include "TH/cpu/isa.hpp"
#include "THInfo.h"

const char* THGetVersion() { return REKINDLE_VERSION; }
const char* THGetInstructionSet() { return rk::cpu::isaName(rk::cpu::activeIsa); }
const char* THGetBlasDescription() { return openblas_get_config(); }
