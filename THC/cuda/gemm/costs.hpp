// What the choices between algorithms rest on. A cost is a time, counted in the float multiply-adds that cuBLAS does
// meanwhile on the whole card. The ratios are those of a data-centre card, and need only be roughly right.
#pragma once

#include "THC/cuda/device.hpp"

namespace rk::cuda::cost {

inline constexpr double launch = 6e7;

// Of reading or writing elements once.
inline double ofMoving(Index elements, ElementType type) { return 9 * double(elements * sizeOf(type)); }

inline double ofMultiplying(double multiplyAdds, ElementType type) {
  return type == ElementType::Half ? multiplyAdds / 12 : multiplyAdds;
}

}  // namespace rk::cuda::cost
