// How the functions of TH and THNN call their front ends. adapt.hpp says what becomes of the arguments.
#pragma once

#include "TH/cpu/engines.hpp"
#include "TH/exports/adapt.hpp"
#include "generic/core/heap.hpp"

namespace rk {

struct HostBoundary {
  static constexpr Cpu device{};
  static void admit(const auto& /*argument*/, int /*position*/) {}
  static void beforeCreating() { heap::collectIfDue(); }
};

template <class R, class... P, class... A>
auto call(R (*function)(P...), A... arguments) {
  return detail::callAt<1>(HostBoundary{}, function, arguments...);
}

template <class Struct>
TensorList<Cpu> tensorList(Struct** tensors, int count) {
  using T = std::remove_pointer_t<decltype(Struct::storage->data)>;
  return {{}, reinterpret_cast<RawTensor* const*>(tensors), count, typeOf<T>};
}

// For THNN, whose first argument is a state that the CPU does not use.
template <class R, class... P, class... A>
auto callLayer(R (*function)(P...), A... arguments) {
  return detail::callAt<2>(HostBoundary{}, function, arguments...);
}

}  // namespace rk
