// The one exception type. Messages are {fmt} strings, formatted only on failure; a shape prints as [2 x 3].
#pragma once

#include <fmt/core.h>

#include <string>
#include <type_traits>

#include "generic/core/dims.hpp"

namespace rk {

struct RK_SHARED Error {
  int argument;  // the position of the argument at fault, or 0
  std::string message;
};

RK_SHARED std::string shapeText(Sizes shape);
[[noreturn]] RK_SHARED void throwError(int argument, fmt::string_view format, fmt::format_args arguments);

template <class T>
using Printed = std::conditional_t<std::is_convertible_v<const T&, Sizes>, std::string, std::decay_t<const T&>>;

template <class... Args>
using Message = fmt::format_string<Printed<Args>...>;

template <class T>
Printed<T> printed(const T& value) {
  if constexpr (std::is_convertible_v<const T&, Sizes>) {
    return shapeText(value);
  } else {
    return value;
  }
}

template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void failArg(int argument, Message<Args...> message, const Args&... args) {
  [&](const auto&... shown) { throwError(argument, message, fmt::make_format_args(shown...)); }(printed(args)...);
  __builtin_unreachable();
}

template <class... Args>
[[noreturn]] void fail(Message<Args...> message, const Args&... args) {
  failArg(0, message, args...);
}

template <class... Args>
void requireArg(bool condition, int argument, Message<Args...> message, const Args&... args) {
  if (!condition) failArg(argument, message, args...);
}

template <class... Args>
void require(bool condition, Message<Args...> message, const Args&... args) {
  if (!condition) failArg(0, message, args...);
}

}  // namespace rk
