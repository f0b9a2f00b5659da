// Error handlers: one pair for each thread, over a default pair for the process.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "TH/exports/guard.hpp"
#include "THErrorMode.h"

namespace rk {
namespace {

template <class Function>
struct Handler {
  Function function;
  void* data;
};

void exitWithError(const char* message, void*) {
  std::fprintf(stderr, "TH error: %s\n", message);
  std::exit(-1);
}

void exitWithArgumentError(int argument, const char* message, void*) {
  std::fprintf(stderr, "TH error: bad argument #%d: %s\n", argument, message);
  std::exit(-1);
}

Handler<THErrorHandlerFunction> defaultHandler{exitWithError, nullptr};
Handler<THArgErrorHandlerFunction> defaultArgumentHandler{exitWithArgumentError, nullptr};
thread_local Handler<THErrorHandlerFunction> threadHandler;
thread_local Handler<THArgErrorHandlerFunction> threadArgumentHandler;

constexpr size_t longestMessage = 2048;
thread_local int keptArgument;
thread_local char keptMessage[longestMessage];
thread_local bool deferring;
thread_local bool deferred;
thread_local bool returning;
thread_local bool failed;
thread_local char failure[longestMessage];

// The kept error in one text, for a caller that has no handler to be told the argument.
const char* describeKept(char (&text)[longestMessage]) {
  if (keptArgument > 0) {
    std::snprintf(text, sizeof text, "bad argument #%d (%.2000s)", keptArgument, keptMessage);
  } else {
    std::memcpy(text, keptMessage, sizeof text);
  }
  return text;
}

void keepFormatted(int argument, const char* prefix, const char* format, va_list values, const char* file, int line) {
  char text[longestMessage / 2];
  char message[longestMessage];
  std::vsnprintf(text, sizeof text, format, values);
  std::snprintf(message, sizeof message, "%s%s at %s:%d", prefix, text, file, line);
  keepError(argument, message);
}

void raiseForArgument() {
  const auto handler = threadArgumentHandler.function ? threadArgumentHandler : defaultArgumentHandler;
  handler.function(keptArgument, keptMessage, handler.data);
}

void raiseNow() {
  if (keptArgument > 0) return raiseForArgument();
  const auto handler = threadHandler.function ? threadHandler : defaultHandler;
  handler.function(keptMessage, handler.data);
}

}  // namespace

void keepError(int argument, const char* message) {
  keptArgument = argument;
  std::snprintf(keptMessage, sizeof keptMessage, "%s", message);
  // Handlers written for Torch7 use the message as a format string, and a file name may hold anything.
  while (char* percent = std::strchr(keptMessage, '%')) *percent = '?';
}

void raiseKeptError() {
  deferred = deferring;
  if (deferring) return;
  if (!returning) return raiseNow();
  if (!std::exchange(failed, true)) describeKept(failure);  // later failures tend to follow from the first
}

}  // namespace rk

using namespace rk;

void _THError(const char* file, const int line, const char* format, ...) {
  va_list values;
  va_start(values, format);
  keepFormatted(0, "", format, values, file, line);
  va_end(values);
  raiseNow();
}

void _THAssertionFailed(const char* file, const int line, const char* expression, const char* format, ...) {
  char prefix[longestMessage / 4];
  std::snprintf(prefix, sizeof prefix, "Assertion `%s' failed. ", expression);
  va_list values;
  va_start(values, format);
  keepFormatted(0, prefix, format, values, file, line);
  va_end(values);
  raiseNow();
}

void _THArgCheck(const char* file, int line, int condition, int argument, const char* format, ...) {
  if (condition) return;
  va_list values;
  va_start(values, format);
  keepFormatted(argument, "", format, values, file, line);
  va_end(values);
  raiseForArgument();
}

// For Lua's FFI, which cannot take an error from within a compiled call. Between these two calls a function of ours
// that fails just returns; the second gives its message, or null.
TH_API void THDeferErrors() { deferring = true; }

TH_API const char* THTakeDeferredError() {
  deferring = false;
  if (!std::exchange(deferred, false)) return nullptr;
  char message[longestMessage];
  keepError(0, describeKept(message));
  return keptMessage;
}

int THSetErrorsReturn(int enabled) { return std::exchange(returning, enabled != 0); }

const char* THTakeError() { return std::exchange(failed, false) ? failure : nullptr; }

void THSetErrorHandler(THErrorHandlerFunction handler, void* data) { threadHandler = {handler, data}; }

void THSetArgErrorHandler(THArgErrorHandlerFunction handler, void* data) { threadArgumentHandler = {handler, data}; }

void THSetDefaultErrorHandler(THErrorHandlerFunction handler, void* data) {
  defaultHandler = {handler ? handler : exitWithError, data};
}

void THSetDefaultArgErrorHandler(THArgErrorHandlerFunction handler, void* data) {
  defaultArgumentHandler = {handler ? handler : exitWithArgumentError, data};
}
