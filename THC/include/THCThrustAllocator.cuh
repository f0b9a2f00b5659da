// Gives Thrust its temporary memory from a state's allocator: thrust::cuda::par(allocator).on(stream).
#ifndef THC_THRUST_ALLOCATOR_INC
#define THC_THRUST_ALLOCATOR_INC

#include "THCGeneral.h"

struct THCThrustAllocator {
  typedef char value_type;

  THCState* state;

  THCThrustAllocator(THCState* owner) : state(owner) {}

  char* allocate(ptrdiff_t bytes) const {
    void* block = NULL;
    THCudaCheck(THCudaMalloc(state, &block, bytes));
    return static_cast<char*>(block);
  }
  void deallocate(char* block, size_t) const { THCudaCheck(THCudaFree(state, block)); }
};

#endif
