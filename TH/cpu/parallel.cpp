#include "TH/cpu/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <exception>

namespace rk::cpu {
namespace {

// A forked child has none of OpenMP's threads, and would wait for them for ever. So they end before a fork, and each
// side starts its own when it next needs them.
[[gnu::constructor]] void endThreadsBeforeForks() {
  pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
}

}  // namespace

int availableThreads() { return omp_in_parallel() ? 1 : omp_get_max_threads(); }

void parallelRegion(int wanted, FunctionRef<void(int, int)> body) {
  if (wanted <= 1 || availableThreads() == 1) return body(0, 1);
  std::exception_ptr failure;
  // The team keeps its full size, because OpenMP ends and restarts threads when that changes.
#pragma omp parallel
  {
    const int threads = int(smaller(wanted, omp_get_num_threads()));
    try {
      if (omp_get_thread_num() < threads) body(omp_get_thread_num(), threads);
    } catch (...) {
#pragma omp critical(rk_failure)
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void parallelFor(Index count, Index itemCost, FunctionRef<void(Index, Index)> body) {
  if (count <= 0) return;
  const double shares = double(count) * double(itemCost) / parallelGrain;
  if (shares < 2 || count == 1) return body(0, count);
  const Index wanted = smaller(count, shares < availableThreads() ? Index(shares) : availableThreads());
  parallelRegion(int(wanted), [&](int thread, int threads) {
    const auto start = [&](Index t) { return count / threads * t + smaller(t, count % threads); };
    body(start(thread), start(thread + 1));
  });
}

}  // namespace rk::cpu
