// A suite that TH_SIMD points at an instruction set which this CPU lacks is skipped, not run on another.
#include <strings.h>

#include <cstdlib>

#include "TH/cpu/isa.hpp"

namespace {

[[gnu::constructor]] void skipUnlessAvailable() {
  constexpr int skipped = 77;
  const char* wanted = std::getenv("TH_SIMD");
  if (wanted && strcasecmp(wanted, rk::cpu::isaName(rk::cpu::activeIsa)) != 0) std::exit(skipped);
}

}  // namespace
