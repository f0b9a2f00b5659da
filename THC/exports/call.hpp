// How the functions of THC and THCUNN call their front ends: `call(state, frontEnd<Cuda, RK_REAL>, arguments...)`.
// TH/exports/adapt.hpp says what becomes of the arguments. Tensors and storages of the host become handles on Cpu.
#pragma once

#include <bit>

#include "TH/exports/adapt.hpp"
#include "THC.h"
#include "THC/cuda/copy.hpp"
#include "generic/engines/output.hpp"

// `real` as front ends name it, in a generic file.
#define RK_REAL rk::Stored<real>

namespace rk::cuda {

// Fails unless kernels on the current device may use the storage, which may be null or empty.
RK_SHARED void requireReachable(Device, const RawStorage* storage);
void collectIfDue(Device);

template <bool checksDevices>
struct Boundary {
  Device device;

  template <class A>
  void admit(const A& argument, int /*position*/) const {
    if constexpr (!checksDevices) {
      return;
    } else if constexpr (requires { argument->storage->device; }) {
      if (argument) requireReachable(device, reinterpret_cast<const RawStorage*>(argument->storage));
    } else if constexpr (std::is_same_v<A, TensorList<Device>>) {
      for (int i = 0; i < argument.count; ++i) requireReachable(device, argument[i].raw->storage);
    }
  }
  void beforeCreating() const { collectIfDue(device); }
};

// CUDA's half and ours differ only in name.
inline Half ownHalf(half value) { return std::bit_cast<Half>(value); }
inline Half* ownHalf(half* values) { return reinterpret_cast<Half*>(values); }
template <class A>
A ownHalf(A argument) {
  return argument;
}

template <int firstPosition, bool checksDevices, class R, class... P, class... A>
auto callOn(Device device, R (*function)(P...), A... arguments) {
  const auto run = [&] {
    return rk::detail::callAt<firstPosition>(Boundary<checksDevices>{device}, function, ownHalf(arguments)...);
  };
  if constexpr (std::is_same_v<R, Half>) {
    return std::bit_cast<half>(run());
  } else {
    return run();
  }
}

}  // namespace rk::cuda

namespace rk {

// Every device tensor must be on the current device, or on a peer that kernels may use.
template <class R, class... P, class... A>
auto call(THCState* state, R (*function)(P...), A... arguments) {
  return cuda::callOn<1, true>({state}, function, arguments...);
}

// For functions that touch no elements, or that look after devices themselves.
template <class R, class... P, class... A>
auto callAnywhere(THCState* state, R (*function)(P...), A... arguments) {
  return cuda::callOn<1, false>({state}, function, arguments...);
}

template <class R, class... P, class... A>
auto callLayer(THCState* state, R (*function)(P...), A... arguments) {
  return cuda::callOn<2, true>({.state = state, .mayCollect = false}, function, arguments...);
}

template <class Struct>
TensorList<Cuda> tensorList(THCState* state, Struct** tensors, int count) {
  using T = Stored<std::remove_pointer_t<decltype(Struct::storage->data)>>;
  return {{state}, reinterpret_cast<RawTensor* const*>(tensors), count, typeOf<T>};
}

}  // namespace rk
