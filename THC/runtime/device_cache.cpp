// The caching allocator. Segments from cudaMalloc are cut into blocks, and a freed block joins its idle neighbours.
// A segment serves one stream, whose order makes it safe to reuse a block at once. Another stream that comes to use a
// block waits for its earlier owners, and the block is not reused until that stream has caught up.
#include <climits>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "TH/exports/guard.hpp"
#include "THC/runtime/devices.hpp"
#include "THC/runtime/memory.hpp"
#include "THC/runtime/streams.hpp"
#include "THCCachingAllocator.h"

namespace rk::cuda {
namespace {

constexpr Index blockUnit = 512;
constexpr Index segmentUnit = Index{2} << 20;
// Small blocks have segments of their own, or a long-lived one would keep a large segment from being given back.
constexpr Index largestSmall = Index{1} << 20;
// For the same reason, a block is cut from a far larger one only when the device is full.
constexpr Index mostOversize = 16;
constexpr size_t largestRequest = size_t{1} << 56;  // so that no size overflows

struct PoolKey {
  int device;
  cudaStream_t stream;
  bool isSmall;

  auto operator<=>(const PoolKey&) const = default;
};

struct Pool;
struct Segment;

struct Block {
  std::list<Segment>::iterator segment;
  std::byte* data;
  Index bytes;
  bool isIdle = false;
  StreamUses uses = {};
};
using BlockPlace = std::list<Block>::iterator;

struct Segment {
  Pool* pool;
  std::byte* data;
  Index bytes;
  std::list<Block> blocks = {};  // by address
};

struct Pool {
  PoolKey key;
  std::list<Segment> segments = {};
  std::map<std::pair<Index, std::byte*>, BlockPlace> idle = {};  // by size, then address
  std::optional<Event> fence = {};  // once it is reached, earlier owners are done with every block in use

  void moveFence() {
    const THCStream stream{key.stream, key.device, 0};
    fence ? fence->moveTo(stream) : void(fence.emplace(stream));
  }

  // The smallest idle block of at least `bytes` and at most `limit`, cut to size.
  std::optional<BlockPlace> take(Index bytes, Index limit = LONG_MAX) {
    const auto found = idle.lower_bound({bytes, nullptr});
    if (found == idle.end() || found->second->bytes > limit) return {};
    const BlockPlace block = found->second;
    const Index spare = block->bytes - bytes;
    idle.erase(found);
    block->isIdle = false;
    if (spare > (key.isSmall ? 0 : largestSmall)) {
      block->bytes = bytes;
      list(block->segment->blocks.insert(std::next(block), {block->segment, block->data + bytes, spare}));
    }
    return block;
  }

  void giveBack(BlockPlace block) {
    std::list<Block>& blocks = block->segment->blocks;
    const auto absorb = [&](BlockPlace neighbour) {
      if (!neighbour->isIdle) return;
      idle.erase({neighbour->bytes, neighbour->data});
      block->data = std::min(block->data, neighbour->data);
      block->bytes += neighbour->bytes;
      blocks.erase(neighbour);
    };
    if (block != blocks.begin()) absorb(std::prev(block));
    if (std::next(block) != blocks.end()) absorb(std::next(block));
    list(block);
  }

  // False if the device is full.
  bool grow(Index bytes) {
    void* data = nullptr;
    const cudaError_t status = cudaMalloc(&data, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      return false;
    }
    check(status);
    const auto segment = segments.insert(segments.end(), {this, static_cast<std::byte*>(data), bytes});
    list(segment->blocks.insert(segment->blocks.end(), {segment, segment->data, bytes}));
    return true;
  }

  void freeIdleSegments() {
    segments.remove_if([&](const Segment& segment) {
      if (segment.blocks.size() > 1 || !segment.blocks.front().isIdle) return false;
      idle.erase({segment.bytes, segment.data});
      warnOfFailure(cudaFree(segment.data));  // which waits for the device
      return true;
    });
  }

 private:
  void list(BlockPlace block) {
    block->isIdle = true;
    idle.emplace(std::pair(block->bytes, block->data), block);
  }
};

class Cache {
 public:
  std::mutex freeMutex;

  // Null if the device is full.
  void* allocate(Index wanted, cudaStream_t stream) {
    const Index bytes = roundUp(wanted, blockUnit);
    const PoolKey key{currentDevice(), stream, bytes <= largestSmall};
    const Index segmentBytes = roundUp(bytes, segmentUnit);
    const std::scoped_lock lock(mutex_);
    Pool& pool = pools_.try_emplace(key, key).first->second;
    // Any stream but the default one may be gone by the time that the fence is needed.
    if (stream) pool.moveFence();
    reclaim(false);
    auto block = pool.take(bytes, segmentBytes * mostOversize);
    if (!block && pool.grow(segmentBytes)) block = pool.take(bytes);
    if (!block) {
      freeIdle(key.device);
      block = pool.take(bytes);
    }
    if (!block && pool.grow(segmentBytes)) block = pool.take(bytes);
    if (!block) return nullptr;
    live_.emplace((*block)->data, *block);
    return (*block)->data;
  }

  bool free(const void* data) {
    const std::scoped_lock lock(mutex_);
    const auto entry = live_.extract(data);
    if (!entry) return false;
    const BlockPlace block = entry.mapped();
    block->uses.mark();
    if (block->uses.isOver()) {
      block->segment->pool->giveBack(block);
    } else {
      waiting_.push_back(block);
    }
    return true;
  }

  // Calls visit(block) if `data` is an allocation, and says whether it is.
  bool visitLive(const void* data, FunctionRef<void(Block&)> visit) {
    const std::scoped_lock lock(mutex_);
    const auto found = live_.find(data);
    if (found != live_.end()) visit(*found->second);
    return found != live_.end();
  }

  void empty() {
    const std::scoped_lock lock(mutex_);
    freeIdle({});
  }

  void addIdleBytes(int device, size_t& total, size_t& largest) {
    const std::scoped_lock lock(mutex_);
    reclaim(false);
    for (const auto& [key, pool] : pools_) {
      if (key.device != device) continue;
      for (const auto& [order, block] : pool.idle) {
        total += block->bytes;
        largest = std::max(largest, size_t(block->bytes));
      }
    }
  }

 private:
  void reclaim(bool wait) {
    for (auto next = waiting_.begin(); next != waiting_.end();) {
      const BlockPlace block = *next;
      if (wait) block->uses.wait();
      // Blocks mostly come free in order, so looking further would cost more than it finds.
      if (!block->uses.isOver()) return;
      next = waiting_.erase(next);
      block->segment->pool->giveBack(block);
    }
  }

  // On one device, or on all.
  void freeIdle(std::optional<int> device) {
    reclaim(true);
    const std::scoped_lock lock(freeMutex);
    for (auto& [key, pool] : pools_) {
      if (key.device != device.value_or(key.device) || pool.idle.empty()) continue;
      const OnDevice on(key.device);
      pool.freeIdleSegments();
    }
  }

  std::mutex mutex_;
  std::map<PoolKey, Pool> pools_;
  std::unordered_map<const void*, BlockPlace> live_;
  std::list<BlockPlace> waiting_;  // freed, but other streams may still be using them
};

// Never destroyed, since tensors may be freed at exit.
Cache& cache = *new Cache;

bool addUse(const void* data, THCStream& stream) {
  return cache.visitLive(data, [&](Block& block) {
    Pool& home = *block.segment->pool;
    if ((stream.stream == home.key.stream && stream.device == home.key.device) || !block.uses.add(stream)) return;
    if (!home.key.stream) home.moveFence();
    if (home.fence) home.fence->holdBack(stream);
  });
}

cudaError_t allocateCached(void* /*context*/, void** data, size_t bytes, cudaStream_t stream) {
  *data = nullptr;
  return statusOf([&] {
    if (bytes > 0 && bytes <= largestRequest) *data = cache.allocate(Index(bytes), stream);
    return *data || bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
  });
}

cudaError_t freeCached(void* /*context*/, void* data) {
  return statusOf([&] { return !data || cache.free(data) ? cudaSuccess : cudaErrorInvalidDevicePointer; });
}

cudaError_t emptyCached(void* /*context*/) {
  return statusOf([] { return cache.empty(), cudaSuccess; });
}

cudaError_t describeCached(void* /*context*/, int device, size_t* cachedBytes, size_t* largestBlock) {
  return statusOf([&] { return cache.addIdleBytes(device, *cachedBytes, *largestBlock), cudaSuccess; });
}

THCDeviceAllocator cachingAllocator = {allocateCached, nullptr, freeCached, emptyCached, describeCached, nullptr};

}  // namespace

bool isFromCache(const void* data) {
  return cache.visitLive(data, [](Block&) {});
}

void noteUseInCache(const void* data, THCStream& stream) { addUse(data, stream); }

}  // namespace rk::cuda

using namespace rk;
using namespace rk::cuda;

THCDeviceAllocator* THCCachingAllocator_get() { return &cachingAllocator; }
std::mutex* THCCachingAllocator_getCudaFreeMutex() { return &cache.freeMutex; }

void* THCCachingAllocator_getBaseAllocation(void* data, size_t* size) {
  return guard([&] {
    void* base = nullptr;
    const auto describe = [&](Block& block) {
      base = block.segment->data;
      if (size) *size = block.segment->bytes;
    };
    requireArg(cache.visitLive(data, describe), 1, "invalid device pointer");
    return base;
  });
}

void THCCachingAllocator_recordStream(void* data, THCStream* stream) {
  guard([&] {
    requireArg(stream != nullptr, 2, "must not be null");
    requireArg(!data || addUse(data, *stream), 1, "invalid device pointer");
  });
}
