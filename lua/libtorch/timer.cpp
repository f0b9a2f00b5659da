// torch.Timer: a stopwatch for wall-clock, user and system time.
#include <sys/resource.h>

#include <ctime>

#include "lua/libtorch/parts.hpp"

namespace rk::binding {
namespace {

constexpr char kTimer[] = "torch.Timer";

struct Times {
  double real = 0, user = 0, system = 0;

  Times operator-(const Times& other) const { return {real - other.real, user - other.user, system - other.system}; }
};

Times now() {
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec * 1e-6; };
  return {clock.tv_sec + clock.tv_nsec * 1e-9, seconds(usage.ru_utime), seconds(usage.ru_stime)};
}

class Timer {
 public:
  bool isRunning() const { return running_; }
  Times elapsed() const { return running_ ? now() - mark_ : mark_; }
  void reset() { mark_ = running_ ? now() : Times{}; }
  void stop() { setRunning(false); }
  void resume() { setRunning(true); }

 private:
  void setRunning(bool running) {
    if (running != running_) mark_ = now() - mark_;
    running_ = running;
  }

  bool running_ = true;
  Times mark_ = now();  // while running, when it would have read zero; while stopped, its reading
};

Timer& checkTimer(lua_State* L) { return *static_cast<Timer*>(luaT_checkudata(L, 1, kTimer)); }

int construct(lua_State* L) {
  luaT_pushudata(L, new Timer, kTimer);
  return 1;
}

int release(lua_State* L) {
  delete &checkTimer(L);
  return 0;
}

template <void (Timer::*action)()>
int command(lua_State* L) {
  (checkTimer(L).*action)();
  return returnSelf(L);
}

int reading(lua_State* L) {
  const Times times = checkTimer(L).elapsed();
  lua_createtable(L, 0, 3);
  for (const auto& [name, seconds] : {std::pair{"real", times.real}, {"user", times.user}, {"sys", times.system}}) {
    lua_pushnumber(L, seconds);
    lua_setfield(L, -2, name);
  }
  return 1;
}

int describe(lua_State* L) {
  lua_pushfstring(L, "%s [status: %s]", kTimer, checkTimer(L).isRunning() ? "running" : "stopped");
  return 1;
}

}  // namespace

void defineTimer(lua_State* L) {
  luaT_newmetatable(L, kTimer, nullptr, construct, release, nullptr);
  addFunctions(L, nullptr,
               {{"reset", command<&Timer::reset>},
                {"stop", command<&Timer::stop>},
                {"resume", command<&Timer::resume>},
                {"time", reading},
                {"__tostring__", describe}});
  lua_pop(L, 1);
}

}  // namespace rk::binding
