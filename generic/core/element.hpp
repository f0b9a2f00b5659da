// The eight element types, as C++ types and as run-time values.
#pragma once

#include <type_traits>

#include "generic/core/half.hpp"

namespace rk {

enum class ElementType : unsigned char { Byte, Char, Short, Int, Long, Float, Double, Half };

template <class T>
inline constexpr ElementType typeOf = [] {
  if constexpr (std::is_same_v<T, unsigned char>) return ElementType::Byte;
  if constexpr (std::is_same_v<T, char>) return ElementType::Char;
  if constexpr (std::is_same_v<T, short>) return ElementType::Short;
  if constexpr (std::is_same_v<T, int>) return ElementType::Int;
  if constexpr (std::is_same_v<T, long>) return ElementType::Long;
  if constexpr (std::is_same_v<T, float>) return ElementType::Float;
  if constexpr (std::is_same_v<T, double>) return ElementType::Double;
  if constexpr (std::is_same_v<T, Half>) return ElementType::Half;
}();

// Calls `visitor(T{})` with the C++ type that `type` stands for.
template <class Visitor>
RK_INLINE constexpr decltype(auto) visitType(ElementType type, Visitor&& visitor) {
  switch (type) {
    case ElementType::Byte: return visitor(static_cast<unsigned char>(0));
    case ElementType::Char: return visitor(char{});
    case ElementType::Short: return visitor(short{});
    case ElementType::Int: return visitor(int{});
    case ElementType::Long: return visitor(long{});
    case ElementType::Float: return visitor(float{});
    case ElementType::Double: return visitor(double{});
    default: return visitor(Half{});
  }
}

RK_INLINE constexpr Index sizeOf(ElementType type) {
  return "\1\1\2\4\10\4\10\2"[static_cast<int>(type)];  // in the order of the enumeration
}

template <class T>
inline constexpr bool isFloating = !std::is_integral_v<T>;

// The type that arithmetic on stored T values happens in.
template <class T>
using Compute = std::conditional_t<std::is_same_v<T, Half>, float, T>;

RK_INLINE constexpr ElementType computeType(ElementType type) {
  return type == ElementType::Half ? ElementType::Float : type;
}

// The type that long sums of T values are kept in.
template <class T>
using Wide = std::conditional_t<isFloating<T>, double, long>;

// Converts as a tensor copy does. A float goes to a small integer by way of int, so that it wraps.
template <class To, class From>
RK_INLINE To elementCast(From value) {
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (std::is_same_v<From, Half>) {
    return elementCast<To>(halfToFloat(value));
  } else if constexpr (std::is_same_v<To, Half>) {
    return floatToHalf(static_cast<float>(value));
  } else if constexpr (isFloating<From> && sizeof(To) < sizeof(int)) {
    return static_cast<To>(static_cast<int>(value));
  } else {
    return static_cast<To>(value);
  }
}

template <class... T>
struct TypeList {};

// The types that kernels are instantiated for. Half has no kernels: it is staged as float.
using FloatTypes = TypeList<float, double>;
using IntegerTypes = TypeList<unsigned char, char, short, int, long>;
using SignedTypes = TypeList<short, int, long, float, double>;
using AllTypes = TypeList<unsigned char, char, short, int, long, float, double>;

}  // namespace rk
