// Calls a front end with the arguments of a C function. Each argument becomes the parameter's type:
//   Tensor, AnyTensor, Storage   from the struct pointer, which must not be null
//   Sizes                        from a THLongStorage
//   a reference                  from a pointer, which must not be null
//   std::optional of these       from a pointer that may be null
//   a number                     from any number, or from a half
// A front end that takes the device first is given it.
#pragma once

#include "TH.h"
#include "TH/cpu/engines.hpp"
#include "TH/exports/guard.hpp"
#include "generic/core/heap.hpp"
#include "generic/core/storage.hpp"

namespace rk {
namespace detail {

template <class T>
inline constexpr bool isOptional = false;
template <class T>
inline constexpr bool isOptional<std::optional<T>> = true;

template <class P, class A>
P adapt(A argument, int position) {
  using Struct = std::remove_cv_t<std::remove_pointer_t<A>>;
  if constexpr (std::is_same_v<P, A> || std::is_pointer_v<P>) {
    return argument;
  } else if constexpr (std::is_same_v<A, Half>) {
    return P(halfToFloat(argument));
  } else if constexpr (!std::is_pointer_v<A>) {
    return P(argument);
  } else if constexpr (isOptional<P>) {
    return argument ? P(adapt<typename P::value_type>(argument, position)) : P();
  } else {
    requireArg(argument != nullptr, position, "must not be null");
    if constexpr (std::is_reference_v<P>) {
      return *argument;
    } else if constexpr (std::is_same_v<P, Sizes>) {
      return {argument->data, size_t(argument->size)};
    } else if constexpr (requires { argument->nDimension; }) {
      using T = std::remove_pointer_t<decltype(argument->storage->data)>;
      return Tensor<Cpu, T>({}, reinterpret_cast<RawTensor*>(const_cast<Struct*>(argument)));
    } else {
      using T = std::remove_pointer_t<decltype(argument->data)>;
      return Storage<Cpu, T>({}, reinterpret_cast<RawStorage*>(const_cast<Struct*>(argument)));
    }
  }
}

// One copy serves every function of the same signature.
template <int firstPosition, class R, class... P, class... A>
[[gnu::noinline]] R call(R (*function)(P...), A... arguments) {
  static_assert(sizeof...(P) == sizeof...(A), "the front end takes another number of arguments");
  return guard([&] {
    return [&]<int... i>(std::integer_sequence<int, i...>) {
      return function(adapt<P>(arguments, firstPosition + i)...);
    }
    (std::make_integer_sequence<int, sizeof...(A)>{});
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

template <int firstPosition, class R, class... P, class... A>
auto callAt(R (*function)(P...), A... arguments) {
  if constexpr (sizeof...(P) == sizeof...(A) + 1) {
    return callAt<firstPosition - 1>(function, Cpu{}, arguments...);
  } else if constexpr (std::is_same_v<R, RawTensor*> || std::is_same_v<R, RawStorage*>) {
    heap::collectIfDue();
    return StructPointer{call<firstPosition>(function, arguments...)};
  } else {
    return call<firstPosition>(function, arguments...);
  }
}

}  // namespace detail

template <class R, class... P, class... A>
auto call(R (*function)(P...), A... arguments) {
  return detail::callAt<1>(function, arguments...);
}

template <class Struct>
TensorList<Cpu> tensorList(Struct** tensors, int count) {
  using T = std::remove_pointer_t<decltype(Struct::storage->data)>;
  return {{}, reinterpret_cast<RawTensor* const*>(tensors), count, typeOf<T>};
}

// For THNN, whose first argument is a state that the CPU does not use.
template <class R, class... P, class... A>
auto callLayer(R (*function)(P...), A... arguments) {
  return detail::callAt<2>(function, arguments...);
}

}  // namespace rk
