// Map functors for the fused recurrent cells. A gate's name stands for its value after the activation, and a
// gate's slope is the gradient of its value before.
#pragma once

#include "generic/ops/math.hpp"

namespace rk::ops {

RK_OP(SigmoidGate, 7, (V a, V b, V biasA, V biasB), sigmoid(a + b + biasA + biasB));
RK_OP(TanhGate, 7, (V a, V b, V biasA, V biasB), tanh(a + b + biasA + biasB));
// For a gate that multiplies `factor`, in a product whose gradient is g.
RK_OP(SigmoidGateSlope, 1, (V gate, V factor, V g), g * factor * (T(1) - gate) * gate);
RK_OP(TanhGateSlope, 1, (V gate, V factor, V g), g * factor * (T(1) - gate * gate));

RK_OP(LstmCell, 1, (V forget, V cell, V input, V candidate), forget* cell + input * candidate);
RK_OP(LstmCellGradient, 1, (V squashed, V output, V g, V gradCell), TanhGateSlope<T>{}(squashed, output, g) + gradCell);
RK_OP(LstmOutput, 7, (V output, V cell), output* tanh(cell));

RK_OP(GruCandidate, 7, (V input, V bias, V reset, V hidden), tanh(input + bias + reset * hidden));
RK_OP(GruOutput, 1, (V update, V candidate, V state), candidate + update * (state - candidate));
RK_OP(GruUpdateSlope, 1, (V update, V candidate, V state, V g), SigmoidGateSlope<T>{}(update, state - candidate, g));
RK_OP(GruCandidateSlope, 1, (V update, V candidate, V g), TanhGateSlope<T>{}(candidate, T(1) - update, g));

}  // namespace rk::ops
