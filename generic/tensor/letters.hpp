// Options that the C API spells as strings, of which only the first letter counts.
#pragma once

#include <string_view>

#include "generic/core/error.hpp"

namespace rk::tensor {

// In upper case.
inline char letterOf(const char* text, std::string_view allowed, int argument, const char* name) {
  const char letter = text ? char(*text & ~('a' - 'A')) : '\0';
  requireArg(allowed.find(letter) != allowed.npos, argument, "{} must be one of the letters {}", name, allowed);
  return letter;
}

}  // namespace rk::tensor
