#ifndef TH_GENERIC_FILE
#include "TH/runtime/dlpack.hpp"

#include <dlpack/dlpack.h>

#include "TH/exports/call.hpp"
#include "THDLPack.h"

using namespace rk;

#define TH_GENERIC_FILE "TH/exports/dlpack.cpp"
#include "THGenerateEveryType.h"
#else

DLManagedTensor* THTensor_(toDLPack)(THTensor* self) { return call(dlpack::lend, self); }
THTensor* THTensor_(fromDLPack)(DLManagedTensor* source) { return call(dlpack::borrow, source, typeOf<real>); }

#endif
