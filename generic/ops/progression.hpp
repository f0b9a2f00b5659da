// The formulas of the scan engine.
#pragma once

#include "generic/core/element.hpp"

namespace rk::ops {

enum class Running { Sum, Product };

template <Running kind, class W>
inline constexpr W emptyTotal = kind == Running::Sum ? 0 : 1;

template <Running kind, class W>
RK_INLINE W extendedTotal(W total, W value) {
  return kind == Running::Sum ? total + value : total * value;
}

// Covers `distance` every `steps` elements. Dividing last keeps whole numbers whole.
template <class W>
struct Progression {
  W start;
  W distance;
  W steps = 1;

  RK_INLINE W operator()(W i) const { return steps == 1 ? start + i * distance : start + i * distance / steps; }
};

}  // namespace rk::ops
