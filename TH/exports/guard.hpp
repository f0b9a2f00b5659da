// The C boundary: no exception crosses it.
#pragma once

#include <new>

#include "generic/core/error.hpp"

namespace rk {

RK_SHARED void keepError(int argument, const char* message);
// Calls the thread's error handler, which may longjmp, unwind, exit or return.
RK_SHARED void raiseKeptError();

// Runs `body`. On failure the handler is called only once every C++ frame and the exception are gone.
template <class Body>
auto guard(const Body& body) -> decltype(body()) {
  try {
    return body();
  } catch (const Error& error) {
    keepError(error.argument, error.message.c_str());
  } catch (const std::bad_alloc&) {
    keepError(0, "not enough memory");
  }
  raiseKeptError();
  return decltype(body())();
}

}  // namespace rk
