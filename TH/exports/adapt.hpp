// Calls a front end with the arguments of a C function. Each argument becomes the parameter's type:
//   Tensor, AnyTensor, Storage   from the struct pointer, which must not be null
//   Sizes                        from a THLongStorage
//   a reference                  from a pointer, which must not be null
//   std::optional of these       from a pointer that may be null
//   a number                     from any number, or from a half
// A front end that takes the device first is given it.
//
// A library's `Boundary` holds that device, and has admit(argument, position), which may refuse an argument,
// and beforeCreating(), which runs before a tensor or storage is made.
#pragma once

#include "TH.h"
#include "TH/cpu/device.hpp"
#include "TH/exports/guard.hpp"
#include "generic/core/storage.hpp"
#include "generic/core/tensor.hpp"

namespace rk {

// Our name for a C element type: every library's half is Half.
template <class T>
using Stored = std::conditional_t<std::is_class_v<T>, Half, T>;

namespace detail {

template <class T>
inline constexpr bool isOptional = false;
template <class T>
inline constexpr bool isOptional<std::optional<T>> = true;

// A storage struct that names no device is the host's, whichever library it is given to.
template <template <class, class> class Handle, class StorageStruct, class D, class Raw>
auto handleOf(D device, Raw* raw) {
  using T = Stored<std::remove_pointer_t<decltype(StorageStruct::data)>>;
  if constexpr (requires { &StorageStruct::device; }) {
    return Handle<D, T>(device, raw);
  } else {
    return Handle<Cpu, T>({}, raw);
  }
}

template <class P, class D, class A>
P adapt(D device, A argument, int position) {
  using Struct = std::remove_cv_t<std::remove_pointer_t<A>>;
  if constexpr (std::is_same_v<P, A> || std::is_pointer_v<P>) {
    return argument;
  } else if constexpr (std::is_same_v<A, Half>) {
    return P(halfToFloat(argument));
  } else if constexpr (!std::is_pointer_v<A>) {
    return P(argument);
  } else if constexpr (isOptional<P>) {
    return argument ? P(adapt<typename P::value_type>(device, argument, position)) : P();
  } else {
    requireArg(argument != nullptr, position, "must not be null");
    if constexpr (std::is_reference_v<P>) {
      return *argument;
    } else if constexpr (std::is_same_v<P, Sizes>) {
      return {argument->data, size_t(argument->size)};
    } else if constexpr (requires { argument->nDimension; }) {
      return handleOf<Tensor, std::remove_pointer_t<decltype(argument->storage)>>(
          device, reinterpret_cast<RawTensor*>(const_cast<Struct*>(argument)));
    } else {
      return handleOf<Storage, Struct>(device, reinterpret_cast<RawStorage*>(const_cast<Struct*>(argument)));
    }
  }
}

// One copy serves every function of the same signature.
template <int firstPosition, class Boundary, class R, class... P, class... A>
[[gnu::noinline]] R call(Boundary boundary, R (*function)(P...), A... arguments) {
  static_assert(sizeof...(P) == sizeof...(A), "the front end takes another number of arguments");
  return guard([&] {
    return [&]<int... i>(std::integer_sequence<int, i...>) {
      (boundary.admit(arguments, firstPosition + i), ...);
      return function(adapt<P>(boundary.device, arguments, firstPosition + i)...);
    }(std::make_integer_sequence<int, sizeof...(A)>{});
  });
}

// Becomes whichever C struct pointer the exported function returns.
struct StructPointer {
  void* pointer;
  template <class Struct>
  operator Struct*() const {
    return static_cast<Struct*>(pointer);
  }
};

template <int firstPosition, class Boundary, class R, class... P, class... A>
auto callAt(Boundary boundary, R (*function)(P...), A... arguments) {
  if constexpr (sizeof...(P) == sizeof...(A) + 1) {
    return callAt<firstPosition - 1>(boundary, function, boundary.device, arguments...);
  } else if constexpr (std::is_same_v<R, RawTensor*> || std::is_same_v<R, RawStorage*>) {
    boundary.beforeCreating();
    return StructPointer{call<firstPosition>(boundary, function, arguments...)};
  } else {
    return call<firstPosition>(boundary, function, arguments...);
  }
}

}  // namespace detail

}  // namespace rk
