// Preloaded by the allocation property, which drives it through the FFI: a heap that runs out on request.
#include <atomic>
#include <cerrno>
#include <cstddef>

#include "TH/cpu/device.hpp"

extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier): glibc's names for its own allocator
void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
void __libc_free(void*);
// NOLINTEND(bugprone-reserved-identifier)
}

namespace {

std::atomic<long> liveBlocks;
std::atomic<long> untilFailure = -1;

// More blocks than a thread's pool of scratch memory keeps.
void* heldScratch[16];

bool failsNow() { return untilFailure.fetch_sub(1) == 0; }

void* counted(void* block) {
  if (block) ++liveBlocks;
  return block;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void* malloc(size_t bytes) noexcept { return failsNow() ? nullptr : counted(__libc_malloc(bytes)); }
void* calloc(size_t count, size_t bytes) noexcept {
  return failsNow() ? nullptr : counted(__libc_calloc(count, bytes));
}
void* memalign(size_t alignment, size_t bytes) noexcept {
  return failsNow() ? nullptr : counted(__libc_memalign(alignment, bytes));
}
void* aligned_alloc(size_t alignment, size_t bytes) noexcept { return memalign(alignment, bytes); }
int posix_memalign(void** block, size_t alignment, size_t bytes) noexcept {
  *block = memalign(alignment, bytes);
  return *block ? 0 : ENOMEM;
}
void* realloc(void* block, size_t bytes) noexcept {
  if (!block) return malloc(bytes);
  return failsNow() ? nullptr : __libc_realloc(block, bytes);
}
void free(void* block) noexcept {
  if (block) --liveBlocks;
  __libc_free(block);
}

// Lets so many allocations succeed, and fails the next. The pool is emptied first, so that scratch memory counts.
void failAllocationAfter(long allocations) {
  for (void*& block : heldScratch) block = rk::cpu::acquireScratch({}, 1);
  untilFailure = allocations;
}

// Gives whether an allocation failed.
bool stopFailingAllocations() {
  const bool failed = untilFailure.exchange(-1) < 0;
  for (void* block : heldScratch) rk::cpu::releaseScratch({}, block);
  return failed;
}

long liveAllocations() { return liveBlocks; }
}
#pragma GCC visibility pop
