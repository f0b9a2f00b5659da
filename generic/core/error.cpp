#include "generic/core/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rk {

std::string shapeText(Sizes shape) { return fmt::format("[{}]", fmt::join(shape, " x ")); }

void throwError(int argument, fmt::string_view format, fmt::format_args arguments) {
  throw Error{argument, fmt::vformat(format, arguments)};
}

void Dims::failTooManyDimensions() { fail("too many dimensions: a tensor has at most {}", maxRank); }

}  // namespace rk
