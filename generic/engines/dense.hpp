// For engines that write only contiguous memory.
#pragma once

#include "generic/engines/map.hpp"

namespace rk {

// Calls write(view) on the result itself if that is contiguous, or else on a temporary that is copied to it.
template <class D, class Write>
void writeDense(const View<D>& result, const Write& write) {
  if (result.isContiguous()) return write(result);
  const Temp<D> dense(result.device, result.type, result.shape);
  write(dense);
  copy(result, dense);
}

}  // namespace rk
