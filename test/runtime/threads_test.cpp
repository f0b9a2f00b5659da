// What our use of OpenMP has to add to it.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>

#include "TH/cpu/device.hpp"
#include "TH/cpu/parallel.hpp"
#include "generic/core/error.hpp"
#include "test/runtime/support.hpp"

using namespace rk;

namespace {

constexpr int kThreads = 3;

struct SeveralThreads {
  int before = THGetNumThreads();
  SeveralThreads() { THSetNumThreads(kThreads); }
  SeveralThreads(const SeveralThreads&) = delete;
  ~SeveralThreads() { THSetNumThreads(before); }
};

int sharesRun() {
  std::atomic<int> shares = 0;
  cpu::parallelFor(kThreads, cpu::parallelGrain, [&](Index, Index) { ++shares; });
  return shares;
}

}  // namespace

TEST_CASE("an error in any thread reaches the caller, after the others have finished") {
  const SeveralThreads scope;
  for (int failing = 0; failing < kThreads; ++failing) {
    std::atomic<int> finished = 0;
    const auto share = [&](Index begin, Index) {
      if (begin == failing) releaseScratch(Cpu{}, acquireScratch(Cpu{}, Index{1} << 60));
      ++finished;
    };
    CHECK_THROWS_AS(cpu::parallelFor(kThreads, cpu::parallelGrain, share), Error);
    CHECK(finished == kThreads - 1);
  }
}

TEST_CASE("both sides of a fork can use threads") {
  const SeveralThreads scope;
  CHECK(sharesRun() == kThreads);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(sharesRun() == kThreads ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(sharesRun() == kThreads);
}

TEST_CASE("the number of threads stays within what a system can start") {
  const SeveralThreads scope;
  THSetNumThreads(1'000'000);
  CHECK(THGetNumThreads() == std::max(THGetNumCores(), 256));
}
