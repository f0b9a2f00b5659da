/* A pointer of which each thread has its own, NULL at first. */
#ifndef THC_THREAD_LOCAL_INC
#define THC_THREAD_LOCAL_INC

#include <pthread.h>
#include "THGeneral.h"

typedef pthread_key_t THCThreadLocal;

TH_API THCThreadLocal THCThreadLocal_alloc(void);
TH_API void* THCThreadLocal_get(THCThreadLocal local);
TH_API void THCThreadLocal_set(THCThreadLocal local, void* value);
TH_API void THCThreadLocal_free(THCThreadLocal local);

#endif
