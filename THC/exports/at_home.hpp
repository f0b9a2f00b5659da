// `atHome<frontEnd>` runs a front end on the device that holds its first argument.
#pragma once

#include "THC/exports/call.hpp"
#include "THC/runtime/storage.hpp"

namespace rk::cuda {

inline const RawStorage* storageOf(AnyTensor<Device> tensor) { return tensor.raw->storage; }
inline const RawStorage* storageOf(AnyStorage<Device> storage) { return storage.raw; }

template <auto frontEnd>
struct RunAtHome;

template <class R, class Self, class... P, R (*frontEnd)(Self, P...)>
struct RunAtHome<frontEnd> {
  static R run(Self self, P... arguments) {
    const AtHome home(self.device, storageOf(self));
    return frontEnd(self, arguments...);
  }
};

template <auto frontEnd>
inline constexpr auto atHome = RunAtHome<frontEnd>::run;

}  // namespace rk::cuda
