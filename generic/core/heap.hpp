// Host memory behind THAlloc. Blocks are plain malloc memory, since outside code frees ours and we free theirs.
#pragma once

#include "generic/core/config.hpp"

namespace rk::heap {

// These throw Error, and leave the old block alone when they do. No bytes give a null pointer.
RK_SHARED void* allocate(Index bytes);
void* reallocate(void* block, Index bytes);
RK_SHARED void free(void* block);

// Counts memory that a custom allocator has taken or given back.
void account(Index bytes);

// A garbage collector cannot see how much memory its tensors hold, so we ask it to run.
using Collector = void (*)(void* data);
void setCollector(Collector collector, void* data);
// Called only where a new tensor or storage is asked for from outside, so never inside a THNN call,
// a lock or a parallel region, where collecting can hang LuaJIT.
void collectIfDue();

}  // namespace rk::heap
