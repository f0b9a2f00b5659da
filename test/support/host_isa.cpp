// Keeps a suite from passing on an instruction set other than the one that it was meant to test.
#include <strings.h>

#include <cstdio>
#include <cstdlib>

#include "TH/cpu/isa.hpp"

namespace {

const char* chosen() { return rk::cpu::isaName(rk::cpu::activeIsa); }

bool namesAnother(const char* variable) {
  const char* name = std::getenv(variable);
  return name && strcasecmp(name, chosen()) != 0;
}

[[gnu::constructor]] void checkInstructionSet() {
  constexpr int skipped = 77;
  if (namesAnother("TH_SIMD")) std::exit(skipped);  // this CPU lacks it
  if (std::getenv("EXPECTED_SIMD")) std::printf("libTH chose %s\n", chosen());
  if (namesAnother("EXPECTED_SIMD")) std::exit(EXIT_FAILURE);
}

}  // namespace
