// What the tests of the tensor functions share: calls by run-time type, and a plain model of a tensor.
#pragma once

#include <cmath>

#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

// The C function `name` for a run-time element type, as a callable that takes arrays and doubles.
#define FLOATING_API(type, name) \
  rk::test::chosen(type, THFloatTensor_##name, THDoubleTensor_##name, THHalfTensor_##name)
#define API(type, name)                                                                                      \
  rk::test::chosen(type, THByteTensor_##name, THCharTensor_##name, THShortTensor_##name, THIntTensor_##name, \
                   THLongTensor_##name, THFloatTensor_##name, THDoubleTensor_##name, THHalfTensor_##name)

namespace rk::test {

inline constexpr ElementType byteType = ElementType::Byte;
inline constexpr ElementType longType = ElementType::Long;
inline constexpr ElementType floatType = ElementType::Float;
inline constexpr ElementType doubleType = ElementType::Double;
inline constexpr double inf = INFINITY;
inline constexpr double nan = NAN;

struct Argument {
  Argument(double number) : number(number) {}
  Argument(const Array& array) : pointer(array.raw) {}
  Argument(void* pointer) : pointer(pointer) {}

  template <class P>
  P as() const {
    if constexpr (std::is_pointer_v<P>) {
      return static_cast<P>(pointer);
    } else {
      return elementCast<P>(number);
    }
  }

  double number = 0;
  void* pointer = nullptr;
};

// One function of the C API.
struct Function {
  void (*address)();
  double (*caller)(void (*)(), const Argument*);

  template <class... A>
  double operator()(const A&... given) const {
    const Argument arguments[] = {Argument(given)...};
    return caller(address, arguments);
  }
};

template <class R, class... P, size_t... i>
double callWith(R (*function)(P...), const Argument* arguments, std::index_sequence<i...>) {
  if constexpr (std::is_void_v<R>) {
    function(arguments[i].as<P>()...);
    return 0;
  } else {
    return elementCast<double>(function(arguments[i].as<P>()...));
  }
}

template <class R, class... P>
double callAs(void (*address)(), const Argument* arguments) {
  return callWith(reinterpret_cast<R (*)(P...)>(address), arguments, std::index_sequence_for<P...>{});
}

// All pointers are passed alike, and so are all halves, so that one caller serves many functions.
template <class P>
using Passed = std::conditional_t<std::is_pointer_v<P>, void*, std::conditional_t<std::is_class_v<P>, Half, P>>;

template <class R, class... P>
Function erased(R (*function)(P...)) {
  return {reinterpret_cast<void (*)()>(function), callAs<Passed<R>, Passed<P>...>};
}

// The functions are for the last of the element types, in their order.
template <class... F>
Function chosen(ElementType type, F... functions) {
  const Function all[] = {erased(functions)...};
  return all[size_t(type) + sizeof...(F) - std::size(everyType)];
}

// Values in logical order.
struct Model {
  Dims shape;
  Values values;

  double& at(const Dims& indices) { return values[elementAt(indices, shape)]; }
};

Model modelOf(const Array& array);
// Replaces each line along the dimension by what `change` makes of it.
Model alongLines(const Array& source, int dimension, const std::function<Values(const Values&)>& change);
// Checks the shape, and the values once they are stored in the array's type, to within that many roundings.
void requireMatch(const Array& got, const Model& want, double roundings = 0);
void requireError(const std::string& phrase, const std::function<void()>& body);

bool isFloatingType(ElementType type);
// Whole numbers between the bounds, in any layout.
Array wholeNumbers(Random& random, ElementType type, const Dims& shape, Index low, Index high);
// Replaces a few elements by NaN, infinities and zeros of either sign, if the type has them.
void sprinkleSpecials(Random& random, const Array& array);
// An empty tensor, one of another shape, or a strided one of this shape.
Array anyResult(Random& random, ElementType type, const Dims& shape);

// A seeded case: a type, a shape with at most one long dimension, and a dimension to work along.
struct Trial {
  Random& random;
  ElementType type;
  Dims shape;
  int dimension;
};

// Runs the body on `count` trials of each type, under a changing number of threads.
void forTrials(std::span<const ElementType> types, int count, const std::function<void(const Trial&)>& body);
// Runs it on shapes that are large enough to be shared between threads, along each dimension.
void forLargeTrials(ElementType type, const std::function<void(const Trial&)>& body);
void withThreads(int threads, const std::function<void()>& body);

}  // namespace rk::test
