// Map functors for the functions of floating-point tensors.
#pragma once

#include "generic/ops/math.hpp"

namespace rk::ops {

RK_OP(Exp, 4, (V x), exp(x));
RK_OP(Log, 6, (V x), log(x));
RK_OP(Log1p, 8, (V x), log1p(x));
RK_OP(LogGamma, 64, (V x), lgamma(x));
RK_OP(Sigmoid, 6, (V x), sigmoid(x));

RK_OP(Sin, 16, (V x), sin(x));
RK_OP(Cos, 16, (V x), cos(x));
RK_OP(Tan, 16, (V x), tan(x));
RK_OP(Asin, 16, (V x), asin(x));
RK_OP(Acos, 16, (V x), acos(x));
RK_OP(Atan, 16, (V x), atan(x));
RK_OP(Atan2, 16, (V y, V x), atan2(y, x));
RK_OP(Sinh, 16, (V x), sinh(x));
RK_OP(Cosh, 16, (V x), cosh(x));
RK_OP(Tanh, 6, (V x), tanh(x));

RK_OP(Sqrt, 2, (V x), sqrt(x));
RK_OP(InverseSqrt, 4, (V x), T(1) / sqrt(x));
RK_OP(Cube, 1, (V x), x * x * x);
RK_OP(InverseSquare, 2, (V x), T(1) / (x * x));

RK_OP(Ceil, 1, (V x), ceil(x));
RK_OP(Floor, 1, (V x), floor(x));
RK_OP(Round, 1, (V x), round(x));
RK_OP(Trunc, 1, (V x), trunc(x));
RK_OP(Fraction, 1, (V x), x - trunc(x));

RK_OP(Lerp, 1, (V from, V to, V weight), mulAdd(weight, V(to - from), from));

}  // namespace rk::ops
