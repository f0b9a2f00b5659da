// Where THC's functions differ from TH's: they count positions from one, and some take indices or masks from the host.
#pragma once

#include <tuple>

#include "THC/cuda/engines.hpp"
#include "THC/cuda/transfer.hpp"
#include "THC/exports/call.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::cuda {

using Any = AnyTensor<Device>;

template <auto frontEnd, int which, class Signature = decltype(frontEnd)>
struct FromOne;

template <auto frontEnd, int which, class... P>
struct FromOne<frontEnd, which, void (*)(P...)> {
  static void run(P... arguments) {
    frontEnd(arguments...);
    const Any positions = std::get<which>(std::tie(arguments...));
    map(ops::Add<long>{}, positions, positions, indexBase);
  }
};

// The front end, after which the positions in its argument `which` count from one.
template <auto frontEnd, int which>
inline constexpr auto fromOne = FromOne<frontEnd, which>::run;

// A copy on the device of a tensor of the host.
template <class T>
struct Uploaded : OwnedTensor<Device, T> {
  Uploaded(Device device, AnyTensor<Cpu> source) : OwnedTensor<Device, T>(device) {
    this->resize(source.shape());
    upload(this->view(), source.view());
  }
};

}  // namespace rk::cuda
