// Device, pinned and managed memory, and copies between them.
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <vector>

#include "machine.hpp"

using namespace standin;

namespace {

constexpr size_t alignment = 256;
constexpr size_t hugePage = size_t{2} << 20;
// Filling more would make the untouched parts of large blocks resident.
constexpr size_t mostPoisoned = size_t{4} << 20;

size_t roundUp(size_t value, size_t multiple) { return (value + multiple - 1) / multiple * multiple; }

// Blocks by their start.
template <class Details>
struct Blocks : std::map<const char*, Details> {
  const Details* holding(const void* pointer, size_t bytes) const {
    const auto* begin = static_cast<const char*>(pointer);
    auto block = this->upper_bound(begin);
    if (block == this->begin()) return nullptr;
    --block;
    return begin + bytes <= block->first + block->second.bytes ? &block->second : nullptr;
  }
};

struct Block {
  size_t bytes;
  cudaMemoryType type;
};

// One device's memory: a single mapping, so that one system call shows or hides it.
struct Arena {
  char* base;
  size_t used = 0;  // up to the end of the last block that there has ever been
  size_t allocated = 0;
  bool exposed = false;
  Blocks<Block> blocks;

  Arena() {
    constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void* mapping = mmap(nullptr, bytesPerDevice + hugePage, PROT_NONE, flags, -1, 0);
    if (mapping == MAP_FAILED) std::abort();
    base = static_cast<char*>(mapping) + -reinterpret_cast<uintptr_t>(mapping) % hugePage;
    madvise(base, bytesPerDevice, MADV_HUGEPAGE);  // fewer pages to show and hide
  }

  bool contains(const void* pointer) const { return pointer >= base && pointer < base + bytesPerDevice; }

  void expose(bool readable) {
    if (readable == exposed) return;
    exposed = readable;
    if (used > 0) mprotect(base, used, readable ? PROT_READ | PROT_WRITE : PROT_NONE);
  }

  void* allocate(size_t bytes) {
    if (bytes > bytesPerDevice) return nullptr;
    size_t offset = 0;
    for (const auto& [start, block] : blocks) {
      if (base + offset + bytes <= start) break;
      offset = roundUp(start - base + block.bytes, alignment);
    }
    if (offset + bytes > bytesPerDevice) return nullptr;
    expose(false);
    used = std::max(used, roundUp(offset + bytes, hugePage));
    expose(true);
    allocated += bytes;
    blocks[base + offset] = {bytes, cudaMemoryTypeDevice};
    return std::memset(base + offset, 0xff, std::min(bytes, mostPoisoned));
  }

  bool free(const void* pointer) {
    const auto block = blocks.extract(static_cast<const char*>(pointer));
    if (!block) return false;
    const size_t first = roundUp(block.key() - base, hugePage);
    const size_t end = (block.key() - base + block.mapped().bytes) / hugePage * hugePage;
    if (first < end) madvise(base + first, end - first, MADV_DONTNEED);
    allocated -= block.mapped().bytes;
    return true;
  }
};

// Never destroyed, since tensors may be freed at exit.
Arena* const arenas = new Arena[deviceCount];
Blocks<Block>& hostBlocks = *new Blocks<Block>;
long allocationsBeforeFailure = 0;
long failuresLeft = 0;

Arena* arenaOf(const void* pointer) {
  Arena* found =
      std::find_if(arenas, arenas + deviceCount, [&](const Arena& arena) { return arena.contains(pointer); });
  return found < arenas + deviceCount ? found : nullptr;
}

bool isPageable(const void* pointer) { return !arenaOf(pointer) && !hostBlocks.holding(pointer, 1); }

bool isValid(const void* pointer, size_t bytes, bool mustBeOnDevice, bool mustBeOnHost) {
  if (const Arena* arena = arenaOf(pointer)) return !mustBeOnHost && arena->blocks.holding(pointer, bytes);
  return pointer && (!mustBeOnDevice || hostBlocks.holding(pointer, bytes));
}

cudaError_t allocateOnHost(void** pointer, size_t bytes, cudaMemoryType type) {
  const Call call;
  *pointer = bytes > 0 && bytes <= bytesPerDevice ? std::aligned_alloc(alignment, roundUp(bytes, alignment)) : nullptr;
  if (*pointer) hostBlocks[static_cast<char*>(*pointer)] = {bytes, type};
  return *pointer || bytes == 0 ? cudaSuccess : fail(cudaErrorMemoryAllocation);
}

}  // namespace

void standin::expose(Devices devices) {
  for (int device = 0; device < deviceCount; ++device) arenas[device].expose(devices[device]);
}

void standin::failAllocations(long after, long count) {
  const Call call;
  allocationsBeforeFailure = after;
  failuresLeft = count;
}
void standinFailAllocations(long after, long count) { failAllocations(after, count); }

size_t standin::allocatedBytes(int device) {
  const Call call;
  return arenas[device].allocated;
}

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  const Call call;
  *pointer = nullptr;
  if (bytes == 0) return cudaSuccess;
  if (failuresLeft > 0 && allocationsBeforeFailure-- <= 0) {
    --failuresLeft;
  } else {
    *pointer = arenas[currentDevice()].allocate(bytes);
  }
  return *pointer ? cudaSuccess : fail(cudaErrorMemoryAllocation);
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) { return allocateOnHost(pointer, bytes, cudaMemoryTypeHost); }
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocateOnHost(pointer, bytes, cudaMemoryTypeManaged);
}

cudaError_t cudaFree(void* pointer) {
  const Call call;
  Arena* arena = arenaOf(pointer);
  if (!arena) return cudaFreeHost(pointer);
  finishDevice(int(arena - arenas));
  return arena->free(pointer) ? cudaSuccess : fail(cudaErrorInvalidValue);
}

cudaError_t cudaFreeHost(void* pointer) {
  const Call call;
  if (!pointer) return cudaSuccess;
  if (!hostBlocks.erase(static_cast<char*>(pointer))) return fail(cudaErrorInvalidValue);
  for (int device = 0; device < deviceCount; ++device) finishDevice(device);
  std::free(pointer);
  return cudaSuccess;
}

// Nothing can have been opened: there is no other process.
cudaError_t cudaIpcCloseMemHandle(void* /*pointer*/) { return fail(cudaErrorInvalidValue); }

cudaError_t cudaMemGetInfo(size_t* freeBytes, size_t* totalBytes) {
  *totalBytes = bytesPerDevice;
  *freeBytes = bytesPerDevice - allocatedBytes(currentDevice());
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  const Call call;
  const Arena* arena = arenaOf(pointer);
  const Block* block = (arena ? arena->blocks : hostBlocks).holding(pointer, 1);
  *attributes = {};
  attributes->type = block ? block->type : cudaMemoryTypeUnregistered;
  attributes->device = arena ? int(arena - arenas) : 0;
  attributes->devicePointer = block ? const_cast<void*>(pointer) : nullptr;
  attributes->hostPointer = arena ? nullptr : const_cast<void*>(pointer);
  return cudaSuccess;
}

// As on a card, the call is done with pageable memory when it returns, but not with pinned memory.
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  const Call call;
  if (bytes == 0) return cudaSuccess;
  const bool toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  const bool stated = kind != cudaMemcpyDefault;
  if (!isValid(to, bytes, toDevice, stated && !toDevice) || !isValid(from, bytes, fromDevice, stated && !fromDevice)) {
    return fail(cudaErrorInvalidValue);
  }
  if (isPageable(from)) {
    const auto* begin = static_cast<const char*>(from);
    enqueueCopy(stream,
                [to, staged = std::vector(begin, begin + bytes)] { std::memcpy(to, staged.data(), staged.size()); });
  } else {
    enqueueCopy(stream, [=] { std::memcpy(to, from, bytes); });
  }
  return isPageable(to) ? cudaStreamSynchronize(stream) : cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  const cudaError_t status = cudaMemcpyAsync(to, from, bytes, kind, nullptr);
  return status == cudaSuccess ? cudaStreamSynchronize(nullptr) : status;
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t bytes,
                                cudaStream_t stream) {
  if (arenaOf(to) && arenaOf(to) != arenas + toDevice) return fail(cudaErrorInvalidValue);
  if (arenaOf(from) && arenaOf(from) != arenas + fromDevice) return fail(cudaErrorInvalidValue);
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemsetAsync(void* pointer, int value, size_t bytes, cudaStream_t stream) {
  const Call call;
  if (bytes == 0) return cudaSuccess;
  if (!isValid(pointer, bytes, true, false)) return fail(cudaErrorInvalidValue);
  return enqueue(stream, [=] { std::memset(pointer, value, bytes); }) ? cudaSuccess : cudaPeekAtLastError();
}

// A texture is only its address: no kernel here can fetch from one.
cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* /*sampling*/, const cudaResourceViewDesc* /*view*/) {
  const Call call;
  const auto& linear = resource->res.linear;
  *texture = reinterpret_cast<cudaTextureObject_t>(linear.devPtr);
  const bool valid = *texture % alignment == 0 && isValid(linear.devPtr, linear.sizeInBytes, true, false);
  return valid ? cudaSuccess : fail(cudaErrorInvalidValue);
}
