// The pointwise functions. A family shares one front end, and takes its functor as a parameter.
#pragma once

#include <tuple>

#include "generic/engines/reduce.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/functions.hpp"

namespace rk::tensor {

template <class D, class T>
void fill(Tensor<D, T> result, T value) {
  rk::copy(result, value);
}

template <template <class> class Op>
inline constexpr bool isBitwise = std::is_same_v<Op<int>, ops::BitAnd<int>> ||
                                  std::is_same_v<Op<int>, ops::BitOr<int>> || std::is_same_v<Op<int>, ops::BitXor<int>>;

// These divide by their last operand.
template <template <class> class Op>
inline constexpr bool divides =
    std::is_same_v<Op<int>, ops::Divide<int>> || std::is_same_v<Op<int>, ops::Fmod<int>> ||
    std::is_same_v<Op<int>, ops::Remainder<int>> || std::is_same_v<Op<int>, ops::AddQuotient<int>>;

template <class T, class Divisor>
void requireNonZero(const Divisor& divisor, int argument) {
  if constexpr (std::is_arithmetic_v<Divisor>) {
    requireArg(divisor != 0, argument, "integer division by zero");
  } else {
    requireArg(countEqual<T>(divisor, 0) == 0, argument, "integer division by zero");
  }
}

// result = Op(inputs...), where each input is a tensor or a number. T is the type of the inputs.
template <template <class> class Op, class T, class D, class... Inputs>
void apply(AnyTensor<D> result, Inputs... inputs) {
  if constexpr (isFloating<T> && isBitwise<Op>) {
    fail("bitwise operations are only supported for integer type tensors");
  } else {
    if constexpr (!isFloating<T> && divides<Op>)
      requireNonZero<T>(std::get<sizeof...(Inputs) - 1>(std::tie(inputs...)), 1 + sizeof...(Inputs));
    mapInto(Op<Compute<T>>{}, result, inputs...);
  }
}

template <class D, class T>
void subtractScaled(AnyTensor<D> result, AnyTensor<D> first, Compute<T> scale, AnyTensor<D> second) {
  apply<ops::AddScaled, T>(result, first, Compute<T>(-scale), second);
}

template <class D, class T>
void subtract(AnyTensor<D> result, AnyTensor<D> input, Compute<T> value) {
  apply<ops::Add, T>(result, input, Compute<T>(-value));
}

template <class D, class T>
void reciprocal(AnyTensor<D> result, AnyTensor<D> input) {
  apply<ops::Divide, T>(result, Compute<T>(1), input);
}

// Common exponents have forms that are both faster and exact.
template <class D, class T>
void power(AnyTensor<D> result, AnyTensor<D> base, Compute<T> exponent) {
  if (exponent == 1) return copyInto(result, base);
  if (exponent == 2) return apply<ops::Multiply, T>(result, base, base);
  if (exponent == 3) return apply<ops::Cube, T>(result, base);
  if (exponent == 0.5) return apply<ops::Sqrt, T>(result, base);
  if (exponent == -0.5) return apply<ops::InverseSqrt, T>(result, base);
  if (exponent == -1) return reciprocal<D, T>(result, base);
  if (exponent == -2) return apply<ops::InverseSquare, T>(result, base);
  apply<ops::Power, T>(result, base, exponent);
}

template <class D, class T>
bool equal(Tensor<D, T> a, Tensor<D, T> b) {
  return sameSizes(a.shape(), b.shape()) && reduceAll(ops::CountEqual<ops::Reduced<T>>{}, a, b)[0] == a.count();
}

}  // namespace rk::tensor
