// Pinned host memory that is kept for reuse.
#include <map>
#include <mutex>

#include "TH/exports/guard.hpp"
#include "THC/cuda/status.hpp"
#include "THC/runtime/streams.hpp"
#include "THCCachingHostAllocator.h"

namespace rk::cuda {
namespace {

// A block is not cut, so it serves only requests of at least this part of its size.
constexpr Index mostOversize = 4;

class HostCache {
 public:
  void* allocate(Index bytes) {
    require(bytes >= 0, "invalid memory size {}", bytes);
    if (bytes == 0) return nullptr;
    const std::scoped_lock lock(mutex_);
    for (auto next = freed_.lower_bound(bytes); next != freed_.end() && next->first / mostOversize <= bytes; ++next) {
      Block& block = blocks_.at(next->second);
      if (!block.uses.isOver()) continue;
      block.isFreed = false;
      return freed_.extract(next).mapped();
    }
    void* data = nullptr;
    if (cudaMallocHost(&data, bytes) != cudaSuccess) {
      cudaGetLastError();
      releaseFreed();
      check(cudaMallocHost(&data, bytes));
    }
    blocks_.emplace(static_cast<std::byte*>(data), bytes);
    return data;
  }

  void free(void* data) {
    const std::scoped_lock lock(mutex_);
    const auto found = blocks_.find(static_cast<std::byte*>(data));
    require(found != blocks_.end() && !found->second.isFreed, "this memory is not from the caching host allocator");
    found->second.isFreed = true;
    freed_.emplace(found->second.bytes, found->first);
  }

  // `data` may point anywhere into a block.
  void noteUse(void* data, THCStream& stream) {
    const std::scoped_lock lock(mutex_);
    auto found = blocks_.upper_bound(static_cast<std::byte*>(data));
    if (found == blocks_.begin()) return;
    auto& [begin, block] = *--found;
    if (data >= begin + block.bytes) return;
    block.uses.isOver();  // forgets finished copies
    block.uses.add(stream);
    block.uses.mark();
  }

  void empty() {
    const std::scoped_lock lock(mutex_);
    releaseFreed();
  }

 private:
  struct Block {
    Index bytes;
    bool isFreed = false;
    StreamUses uses = {};
  };

  void releaseFreed() {
    while (!freed_.empty()) {
      std::byte* data = freed_.begin()->second;
      blocks_.at(data).uses.wait();
      blocks_.erase(data);
      freed_.erase(freed_.begin());
      warnOfFailure(cudaFreeHost(data));
    }
  }

  std::mutex mutex_;
  std::map<std::byte*, Block> blocks_;
  std::multimap<Index, std::byte*> freed_;  // by size
};

// Never destroyed, since tensors may be freed at exit.
HostCache& cache = *new HostCache;

}  // namespace
}  // namespace rk::cuda

using namespace rk;
using namespace rk::cuda;

THAllocator THCCachingHostAllocator = {
    [](void*, ptrdiff_t bytes) { return guard([&] { return cache.allocate(bytes); }); },
    nullptr,
    [](void*, void* data) {
      if (data) guard([&] { cache.free(data); });
    },
};

cudaError_t THCCachingHostAllocator_recordEvent(void* data, THCStream* stream) {
  if (!stream) return cudaErrorInvalidResourceHandle;
  return statusOf([&] { return cache.noteUse(data, *stream), cudaSuccess; });
}

void THCCachingHostAllocator_emptyCache() {
  warnOfFailure(statusOf([] { return cache.empty(), cudaSuccess; }));
}
