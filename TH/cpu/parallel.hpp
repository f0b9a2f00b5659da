// Threads. Bodies may throw: the first error is raised in the caller once all threads have stopped.
// Inside a parallel region these run serially. Results must not depend on how the work is divided.
#pragma once

#include "generic/core/function_ref.hpp"

namespace rk::cpu {

// About the number of additions that it takes to repay starting a thread.
inline constexpr Index parallelGrain = 16384;

// How many threads a parallel call made from here could use.
RK_SHARED int availableThreads();

// Calls body(begin, end) on even shares of [0, count), where one item costs about `itemCost` additions.
// A thread gets the same share each time, so it finds its data in its own cache.
RK_SHARED void parallelFor(Index count, Index itemCost, FunctionRef<void(Index, Index)> body);

// Calls body(thread, threads) on at most `wanted` threads.
void parallelRegion(int wanted, FunctionRef<void(int, int)> body);

}  // namespace rk::cpu
