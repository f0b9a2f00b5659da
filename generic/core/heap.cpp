#include "generic/core/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "generic/core/error.hpp"

namespace rk::heap {
namespace {

constexpr Index cacheLine = 64;
constexpr Index page = 4096;
// Smaller blocks are neither aligned nor counted, which keeps tensor headers cheap.
constexpr Index smallestAligned = 1024;
constexpr Index smallestOnHugePages = Index{4} << 20;
constexpr Index leastGrowthBetweenCollections = Index{256} << 20;

std::atomic<Index> heldBytes;
std::atomic<Index> lowWater;  // the least held since the last collection was asked for
std::atomic<bool> collectionDue;

thread_local Collector collector;
thread_local void* collectorData;

Index countedBytes(void* block) {
  const auto bytes = Index(malloc_usable_size(block));
  return bytes >= smallestAligned ? bytes : 0;
}

void* alignedBlock(Index bytes) {
  void* block = nullptr;
  if (posix_memalign(&block, cacheLine, bytes) != 0) return nullptr;
  if (bytes >= smallestOnHugePages) {
    const Index skipped = -reinterpret_cast<intptr_t>(block) & (page - 1);
    madvise(static_cast<char*>(block) + skipped, (bytes - skipped) & -page, MADV_HUGEPAGE);
  }
  return block;
}

[[noreturn]] void failToAllocate(Index bytes) {
  require(bytes >= 0, "invalid memory size {}", bytes);
  collectionDue = true;
  fail("not enough memory: cannot allocate {} bytes", bytes);
}

}  // namespace

void* allocate(Index bytes) {
  if (bytes == 0) return nullptr;
  void* block = bytes < 0 ? nullptr : bytes < smallestAligned ? std::malloc(bytes) : alignedBlock(bytes);
  if (!block) failToAllocate(bytes);
  if (bytes > smallestAligned / 2) account(countedBytes(block));
  return block;
}

void* reallocate(void* block, Index bytes) {
  if (!block) return allocate(bytes);
  if (bytes == 0) {
    free(block);
    return nullptr;
  }
  const Index before = countedBytes(block);
  void* moved = bytes < 0 ? nullptr : std::realloc(block, bytes);
  if (!moved) failToAllocate(bytes);
  // realloc can grow a block where it lies, but does not keep the alignment when it moves one.
  const bool misaligned = bytes >= smallestAligned && reinterpret_cast<uintptr_t>(moved) % cacheLine != 0;
  if (void* aligned = misaligned ? alignedBlock(bytes) : nullptr) {
    std::memcpy(aligned, moved, smaller(bytes, larger(before, smallestAligned)));
    std::free(moved);
    moved = aligned;
  }
  account(countedBytes(moved) - before);
  return moved;
}

void free(void* block) {
  account(-countedBytes(block));
  std::free(block);
}

void account(Index bytes) {
  if (bytes == 0) return;
  constexpr auto relaxed = std::memory_order_relaxed;
  const Index held = heldBytes.fetch_add(bytes, relaxed) + bytes;
  const Index low = lowWater.load(relaxed);
  if (held < low) lowWater.store(held, relaxed);
  if (held > low + larger(leastGrowthBetweenCollections, low / 2)) collectionDue.store(true, relaxed);
}

void setCollector(Collector newCollector, void* data) {
  collector = newCollector;
  collectorData = data;
}

void collectIfDue() {
  if (!collectionDue.load(std::memory_order_relaxed) || !collector) return;
  collectionDue = false;
  lowWater = heldBytes.load();
  collector(collectorData);
}

}  // namespace rk::heap
