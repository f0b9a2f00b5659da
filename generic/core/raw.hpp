// The C structs of every element type and device, seen without their type.
#pragma once

#include <atomic>

#include "generic/core/config.hpp"

namespace rk {

inline constexpr char refcounted = 1;  // in the flags of both tensors and storages

// The fields that every device's storage begins with.
struct [[gnu::may_alias]] RawStorage {
  std::byte* data;
  Index size;
  int refcount;
  char flag;
};

struct [[gnu::may_alias]] RawTensor {
  Index* size;
  Index* stride;
  int nDimension;
  RawStorage* storage;
  Index storageOffset;
  int refcount;
  char flag;
};

template <class Raw>
void retainRaw(Raw* raw) {
  if (raw && (raw->flag & refcounted)) std::atomic_ref(raw->refcount).fetch_add(1, std::memory_order_relaxed);
}

// True when the caller held the last reference.
template <class Raw>
bool dropReference(Raw* raw) {
  if (!raw || !(raw->flag & refcounted)) return false;
  std::atomic_ref count(raw->refcount);
  // A sole owner has nobody to race with, and is spared the locked instruction.
  return count.load(std::memory_order_acquire) == 1 || count.fetch_sub(1, std::memory_order_acq_rel) == 1;
}

}  // namespace rk
