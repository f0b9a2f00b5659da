// A borrowed callable, which lets drivers be compiled once rather than once for each lambda.
#pragma once

#include "generic/core/config.hpp"

namespace rk {

template <class Signature>
class FunctionRef;

template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class F>
  RK_INLINE FunctionRef(const F& callable)
      : callable_(&callable),
        invoke_([](const void* f, Args... args) -> Result { return (*static_cast<const F*>(f))(args...); }) {}

  RK_INLINE Result operator()(Args... args) const { return invoke_(callable_, args...); }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Args...);
};

}  // namespace rk
