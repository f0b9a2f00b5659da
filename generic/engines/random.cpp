#include "generic/engines/random.hpp"

namespace rk::distribution {
namespace {

// The greatest T below `limit`. Neighbouring values of one sign have neighbouring bit patterns.
template <class T, class Bits>
double lastBelow(double limit) {
  const T nearest = elementCast<T>(limit);
  const auto value = elementCast<double>(nearest);
  if (value < limit) return value;
  const Bits bits = __builtin_bit_cast(Bits, elementCast<T>(value == 0 ? -0.0 : value));
  return elementCast<double>(__builtin_bit_cast(T, Bits(value > 0 ? bits - 1 : bits + 1)));
}

}  // namespace

Distribution roundedTo(ElementType type, Distribution d) {
  if (d.kind != Distribution::Kind::Uniform) return d;
  const double last = type == ElementType::Half    ? lastBelow<Half, uint16_t>(d.b)
                      : type == ElementType::Float ? lastBelow<float, uint32_t>(d.b)
                                                   : lastBelow<double, uint64_t>(d.b);
  if (last >= d.a) d.ceiling = last;
  return d;
}

}  // namespace rk::distribution
