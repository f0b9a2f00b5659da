// Memory and threads.
#include <omp.h>

#include <algorithm>

#include "TH/exports/guard.hpp"
#include "THAllocator.h"
#include "generic/core/heap.hpp"

using namespace rk;

void* THAlloc(ptrdiff_t size) {
  return guard([&] { return heap::allocate(size); });
}
void* THRealloc(void* block, ptrdiff_t size) {
  return guard([&] { return heap::reallocate(block, size); });
}
void THFree(void* block) { heap::free(block); }
void THHeapUpdate(ptrdiff_t size) { heap::account(size); }
void THSetGCHandler(void (*handler)(void* data), void* data) { heap::setCollector(handler, data); }

THAllocator THDefaultAllocator = {
    [](void*, ptrdiff_t size) { return THAlloc(size); },
    [](void*, void* block, ptrdiff_t size) { return THRealloc(block, size); },
    [](void*, void* block) { THFree(block); },
};

// OpenMP ends the process if it cannot start a thread.
void THSetNumThreads(int count) { omp_set_num_threads(std::clamp(count, 1, std::max(omp_get_num_procs(), 256))); }
int THGetNumThreads() { return omp_get_max_threads(); }
int THGetNumCores() { return omp_get_num_procs(); }
// OpenBLAS shares our OpenMP threads, so there is no second count to reconcile.
void THInferNumThreads() {}
