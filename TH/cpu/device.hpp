// The CPU as a device: its memory. Front ends reach these functions, and the engines beside this file,
// by argument-dependent lookup on Device.
#pragma once

#include "THAllocator.h"
#include "generic/core/element.hpp"
#include "generic/core/raw.hpp"

namespace rk::cpu {

struct Device {};

// THStorage of any element type.
struct [[gnu::may_alias]] HostStorage {
  std::byte* data;
  Index size;
  int refcount;
  char flag;
  THAllocator* allocator;
  void* allocatorContext;
  HostStorage* view;
};

// A storage whose elements come from the allocator, and one that takes over `data`.
RawStorage* newStorage(ElementType type, Index size, THAllocator* allocator, void* context);
RawStorage* adoptStorage(void* data, Index size, THAllocator* allocator, void* context);

RK_SHARED RawStorage* newStorage(Device, ElementType type, Index size);
RK_SHARED void resizeStorage(Device, RawStorage* storage, ElementType type, Index size);
RK_SHARED void releaseStorage(Device, RawStorage* storage);

inline void copyToHost(Device, void* to, const void* from, Index bytes) { __builtin_memcpy(to, from, bytes); }
inline void copyToDevice(Device, void* to, const void* from, Index bytes) { __builtin_memcpy(to, from, bytes); }

// Aligned to maxVectorBytes, and readable for as many bytes past its end.
RK_SHARED void* acquireScratch(Device, Index bytes);
RK_SHARED void releaseScratch(Device, void* block);

}  // namespace rk::cpu

namespace rk {
using Cpu = cpu::Device;
}
