// Reaches the C API from tests that are templates on the element type.
#pragma once

#include <cmath>
#include <cstring>

#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

namespace rk::test {

using Byte = unsigned char;

template <int index, class First, class... Others>
constexpr auto nth(First first, Others... others) {
  if constexpr (index == 0) {
    return first;
  } else {
    return nth<index - 1>(others...);
  }
}

// The function TH<Type><name> for TestType, among the types that have one.
#define OF_SEVEN(name) \
  THByte##name, THChar##name, THShort##name, THInt##name, THLong##name, THFloat##name, THDouble##name
#define ANY(name) nth<int(typeOf<TestType>)>(OF_SEVEN(name), THHalf##name)
#define BLAS(name) nth<int(typeOf<TestType>)>(OF_SEVEN(Blas_##name))
#define FLOATING(name) nth<int(typeOf<TestType>) - int(ElementType::Float)>(THFloat##name, THDouble##name, THHalf##name)
#define SINGLE_OR_DOUBLE(name) nth<sizeof(TestType) == 8>(THFloat##name, THDouble##name)

#define REQUIRE_ERROR(phrase, ...)                               \
  do {                                                           \
    const std::string message = errorFrom([&] { __VA_ARGS__; }); \
    CAPTURE(message);                                            \
    REQUIRE(message.find(phrase) != std::string::npos);          \
  } while (false)

template <class T>
T* dataOf(const Operand& operand) {
  return reinterpret_cast<T*>(operand.data);
}

inline Values stored(ElementType type, Values values) {
  for (double& value : values) value = storedAs(type, value);
  return values;
}

// Small whole numbers, so that sums of their products are exact in any order.
inline Values wholeNumbers(Random& random, Index count, Index low = 0, Index high = 5) {
  Values values(count);
  for (double& value : values) value = double(random.between(low, high));
  return values;
}

struct Generator : THGenerator {
  explicit Generator(unsigned long seed) : THGenerator() { THRandom_manualSeed(this, seed); }

  bool operator==(const Generator& other) const {
    return std::memcmp(static_cast<const void*>(this), static_cast<const void*>(&other), sizeof(THGenerator)) == 0;
  }
};

}  // namespace rk::test
