// Commits the fault that its argument names, so that scripts/sanitize can tell silence from deafness.
#include <cstdlib>
#include <string_view>

#include "TH.h"
#include "TH/cpu/parallel.hpp"

int main(int count, char** arguments) {
  const std::string_view fault = count > 1 ? arguments[1] : "";
  constexpr int length = 64;
  auto* values = static_cast<float*>(std::calloc(length, sizeof(float)));
  if (fault == "overrun") THFloatVector_adds(values, values, 1, 2 * length);
  if (fault == "misalignment") *reinterpret_cast<float*>(reinterpret_cast<char*>(values) + 1) = 1;
  if (fault == "race") {
    rk::cpu::parallelFor(length, rk::cpu::parallelGrain,
                         [&](rk::Index, rk::Index) { THFloatVector_adds(values, values, 1, length); });
  }
  std::free(values);
}
