/* A delay on the device, for testing synchronisation. */
#ifndef THC_SPIN_INC
#define THC_SPIN_INC

#include "THCGeneral.h"

/* Keeps the current stream busy for that many clock cycles. */
THC_API void THC_sleep(THCState* state, long long cycles);

#endif
