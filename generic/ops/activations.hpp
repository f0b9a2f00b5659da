// Map functors for the activations. A slope takes the input x or the output y, then the output's gradient g.
// Where two functors differ only in the direction of a comparison, they differ in what NaN gives: Torch7's
// in-place forms leave it alone.
#pragma once

#include "generic/ops/reducers.hpp"

namespace rk::ops {

// log(1 + exp(x)), without overflow.
template <class V>
RK_INLINE V softPlus(V x) {
  return maximum(x, V(0)) + log1p(exp(-abs(x)));
}

RK_OP(AbsSlope, 1, (V x, V g), select(x >= T(0), g, -g));
RK_OP(Square, 1, (V x), x* x);
RK_OP(SquareSlope, 1, (V x, V g), T(2) * g * x);
RK_OP(SqrtSlope, 2, (V y, V g), select(y == T(0), V(0), T(0.5) * (g / y)));

RK_OP(SigmoidSlope, 1, (V y, V g), g*(T(1) - y) * y);
RK_OP(TanhSlope, 1, (V y, V g), g*(T(1) - y * y));
RK_OP(LogSigmoid, 12, (V x), -softPlus(-x));
RK_OP(LogSigmoidSlope, 6, (V x, V g), g* sigmoid(-x));
RK_OP(SoftPlus, 14, (V x, V beta, V threshold), select(x* beta > threshold, x, softPlus(x* beta) / beta));
RK_OP(SoftPlusSlope, 5, (V y, V g, V beta, V threshold), select(y* beta > threshold, g, -g* expm1(-y* beta)));
RK_OP(Elu, 5, (V x, V alpha), select(x <= T(0), expm1(x) * alpha, x));
RK_OP(EluSlope, 1, (V y, V g, V alpha), select(y <= T(0), g*(y + alpha), g));

RK_OP(Threshold, 1, (V x, V threshold, V value), select(x > threshold, x, value));
RK_OP(ThresholdInPlace, 1, (V x, V threshold, V value), select(x <= threshold, value, x));
RK_OP(ThresholdSlope, 1, (V x, V g, V threshold), select(x > threshold, g, V(0)));
RK_OP(ThresholdSlopeInPlace, 1, (V x, V g, V threshold), select(x <= threshold, V(0), g));

RK_OP(HardTanh, 1, (V x, V low, V high), select(x < low, low, select(x <= high, x, high)));
RK_OP(HardTanhSlope, 1, (V x, V g, V low, V high), select((x <= low) | (x >= high), V(0), g));
RK_OP(HardShrink, 1, (V x, V lambda), select(abs(x) > lambda, x, V(0)));
RK_OP(SoftShrink, 1, (V x, V lambda), select(x > lambda, x - lambda, select(x < -lambda, x + lambda, V(0))));
RK_OP(ShrinkSlope, 1, (V x, V g, V lambda), select(abs(x) > lambda, g, V(0)));

RK_OP(Leaky, 1, (V x, V slope), select(x > T(0), x, x* slope));
RK_OP(LeakySlope, 1, (V x, V g, V slope), select(x > T(0), g, g* slope));
RK_OP(LeakySlopeInPlace, 1, (V x, V g, V slope), select(x <= T(0), g* slope, g));
RK_SUM(LeakGradient, (V x, V g), select(x <= T(0), x* g, V(0)));

RK_OP(Gated, 6, (V value, V gate), value* sigmoid(gate));
// From the gradient of the value, which holds the gate's sigmoid already.
RK_OP(GateSlope, 6, (V value, V gate, V gradValue), value * gradValue * sigmoid(-gate));

}  // namespace rk::ops
