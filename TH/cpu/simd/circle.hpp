// A point on the unit circle, for Box-Muller. Knowing the range makes it cheaper than sin() and cos().
#pragma once

#include "TH/cpu/simd/math.hpp"
#include "generic/ops/distributions.hpp"

namespace rk::cpu::RK_ISA {

template <class T>
struct CirclePoint {
  Vec<T> cosine;
  Vec<T> sine;

  // At the angle 2 pi `turns`, for `turns` from 0 to 1.
  RK_INLINE explicit CirclePoint(Vec<T> turns) {
    using F = FloatFormat<T>;
    using Bits = typename F::Bits;
    constexpr T quarterHigh = F::single ? 0x1.921fp0 : 0x1.921fb544p0;
    constexpr T quarterLow = F::single ? 0x1.6a8885a308d31p-17 : 0x1.0b4611a626331p-34;
    const Vec<T> shifted = mulAdd(turns, T(4), F::rounder);
    const Vec<T> quarters = shifted - F::rounder;
    const Vec<T> r = mulAdd(quarters, -quarterLow, mulAdd(quarters, -quarterHigh, turns * T(2 * ops::pi)));

    const Vec<T> square = r * r;
    constexpr int terms = F::single ? 5 : 8;
    const Vec<T> c = mulAdd(square, polynomial<terms>([](int i) { return taylor(2 * i + 2); }, square), T(1));
    const Vec<T> s = mulAdd(square * r, polynomial<terms>([](int i) { return taylor(2 * i + 3); }, square), r);

    // Each quarter turn exchanges the two, and negates one.
    const Vec<Bits> quadrant = bitCast<Bits>(shifted) << (8 * sizeof(T) - 2);
    const auto even = (quadrant << 1) == Bits{0};
    const Vec<Bits> cosineSign = (quadrant ^ (quadrant << 1)) & F::signBit;
    cosine = bitCast<T>(select(even, bitCast<Bits>(c), bitCast<Bits>(s)) ^ cosineSign);
    sine = bitCast<T>(select(even, bitCast<Bits>(s), bitCast<Bits>(c)) ^ (quadrant & F::signBit));
  }

 private:
  // The coefficient of that power in the series of the cosine or the sine.
  static constexpr double taylor(int power) {
    double coefficient = power / 2 % 2 ? -1 : 1;
    for (int k = 2; k <= power; ++k) coefficient /= k;
    return coefficient;
  }
};

}  // namespace rk::cpu::RK_ISA
